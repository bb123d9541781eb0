//! Turns any value into a few bytes and the pages of its shelves, and back.
//!
//! Serde has no way to hand a field the place where its pages go, so that place is the thread's while it works.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Shelf;
use super::pages::{Handle, PageSource, Pages};

/// A page holds up to about so many bytes. A question reads thousands of pages for an item each.
const PAGE_BYTES: usize = 2048;

/// So many items show how large they are.
const SAMPLE: usize = 256;

/// Where pages go.
pub(crate) trait PageSink {
    /// The number that the next page will have.
    fn next_number(&self) -> usize;

    /// Adds a page, and says whether it could.
    fn write(&self, page: &[u8]) -> bool;
}

thread_local! {
    static SINK: RefCell<Option<Rc<dyn PageSink>>> = const { RefCell::new(None) };
    static SOURCE: RefCell<Option<Arc<dyn PageSource>>> = const { RefCell::new(None) };
}

/// The bytes of `value`, if all its pages could be written. The items of a shelf hold no shelves.
pub(crate) fn pack(value: &impl Serialize, sink: Rc<dyn PageSink>) -> Option<Vec<u8>> {
    SINK.set(Some(sink));
    let bytes = postcard::to_stdvec(value).ok();
    SINK.take();
    bytes
}

/// The value that [`pack`] was given. No page is read yet.
pub(crate) fn unpack<T: DeserializeOwned>(bytes: &[u8], source: Arc<dyn PageSource>) -> Option<T> {
    SOURCE.set(Some(source));
    let value = postcard::from_bytes(bytes).ok();
    SOURCE.take();
    value
}

fn write_pages<'i, T: Serialize + 'i>(len: usize, item: impl Fn(usize) -> &'i T) -> Option<Handle> {
    let sink = SINK.with_borrow(Option::clone)?;
    let add = |bytes, position| postcard::to_extend(item(position), bytes).ok();
    let mut sample = (0..len).step_by(len / SAMPLE + 1);
    let (count, mut page): (_, Vec<u8>) = (sample.len(), sample.try_fold(Vec::new(), add)?);
    let handle =
        Handle { first: sink.next_number(), len, page_bits: (PAGE_BYTES * count / page.len().max(1)).max(1).ilog2() };
    for start in (0..len).step_by(1 << handle.page_bits) {
        page.clear();
        page = (start..len.min(start + (1 << handle.page_bits))).try_fold(page, add)?;
        sink.write(&page).then_some(())?;
    }
    Some(handle)
}

fn serialize_handle<S: Serializer>(handle: Option<Handle>, serializer: S) -> Result<S::Ok, S::Error> {
    handle.ok_or_else(|| S::Error::custom("the pages of a shelf could not be written"))?.serialize(serializer)
}

fn decode<T: DeserializeOwned>(mut bytes: &[u8], items: &mut Vec<T>) -> Option<()> {
    while !bytes.is_empty() {
        let item;
        (item, bytes) = postcard::take_from_bytes(bytes).ok()?;
        items.push(item);
    }
    Some(())
}

/// A shelf is serialised only on its way into a corpus file.
impl<T: Serialize> Serialize for Shelf<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_handle(write_pages(self.len(), |position| &self[position]), serializer)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Shelf<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let source = SOURCE.with_borrow(Option::clone).ok_or_else(|| D::Error::custom("a shelf needs its pages"))?;
        let pages = Pages::new(Handle::deserialize(deserializer)?, source, decode);
        Ok(Self { stored: Some(Arc::new(pages)), ..Self::default() })
    }
}

/// Stores a vector that is always read whole, but may be too large for one row.
pub(crate) mod in_pages {
    use super::*;

    pub fn serialize<T: Serialize, S: Serializer>(items: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serialize_handle(write_pages(items.len(), |position| &items[position]), serializer)
    }

    pub fn deserialize<'de, T: DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        Shelf::deserialize(deserializer).map(Shelf::into_vec)
    }
}
