use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[derive(Default)]
struct Memory {
    pages: Mutex<Vec<Vec<u8>>>,
    reads: AtomicUsize,
}

impl PageSink for Arc<Memory> {
    fn next_number(&self) -> usize {
        self.pages.lock().unwrap().len()
    }

    fn write(&self, page: &[u8]) -> bool {
        self.pages.lock().unwrap().push(page.to_vec());
        true
    }
}

impl PageSource for Memory {
    fn read(&self, numbers: Range<usize>, decode: &mut dyn FnMut(&[u8]) -> Option<()>) {
        self.reads.fetch_add(numbers.len(), Ordering::Relaxed);
        self.pages.lock().unwrap()[numbers].iter().for_each(|page| decode(page).unwrap());
    }
}

fn stored(items: &[u64]) -> (Shelf<u64>, Arc<Memory>) {
    let memory = Arc::new(Memory::default());
    let bytes = pack(&(Shelf::from(vec!["before"]), Shelf::from(items.to_vec())), Rc::new(memory.clone())).unwrap();
    let (_, shelf): (Shelf<String>, _) = unpack(&bytes, memory.clone()).unwrap();
    (shelf, memory)
}

#[test]
fn a_search_reads_few_pages_and_none_twice() {
    let (shelf, memory) = stored(&Vec::from_iter(0..1_000_000));
    assert_eq!(shelf.search(|item| item.cmp(&765_432)), Some(765_432));
    let reads = memory.reads.load(Ordering::Relaxed);
    assert!(reads <= 14 && memory.next_number() > 1000, "{reads}");
    assert_eq!(shelf.search(|item| item.cmp(&765_432)), Some(765_432));
    assert_eq!(memory.reads.load(Ordering::Relaxed), reads);
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_stored_shelf_with_a_tail_is_a_vector(
        items in prop::collection::vec(any::<u64>(), 0..900),
        tail in prop::collection::vec(any::<u64>(), 0..3),
        ends in prop::collection::vec((0..900_usize, 0..900_usize), 20),
    ) {
        let (mut shelf, _) = stored(&items);
        shelf.tail().extend(&tail);
        for (a, b) in ends {
            let range = a.min(b).min(items.len())..a.max(b).min(items.len());
            prop_assert_eq!(shelf.slice(range.clone()), &items[range]);
        }
        prop_assert_eq!(shelf.slice(items.len()..shelf.len()), &tail[..]);
        let plain = [items, tail].concat();
        prop_assert!(shelf.iter().eq(&plain));
        prop_assert_eq!(&*shelf, &plain[..]);
        prop_assert_eq!(shelf.to_mut(), &plain);
    }
}
