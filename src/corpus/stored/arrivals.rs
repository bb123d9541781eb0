//! The first step of a round: each changed document is read and indexed, or taken out.

use foldhash::HashMap;
use rayon::prelude::*;

use super::records::{Findings, Outline, Resolution, TextInfos, UsedWording};
use super::settle::{Round, is_settled};
use super::stages::Redo;
use super::{number_of, tables};
use crate::cite::Lexicon;
use crate::cite::treatment::Readings;
use crate::corpus::indexing::{Digested, GramRun, Invoked, TextInfo, WordRun};
use crate::corpus::keys::{self, Key};
use crate::corpus::totals::{Count, Totals};
use crate::corpus::unresolved::{Unresolved, make_ids_unique};
use crate::corpus::wordings::fingerprint;
use crate::corpus::{Entry, Mentions};
use crate::document::{CleanText, Text};
use crate::error::Result;
use crate::index::{Renumber, Segment};
use crate::store::{Digest, DocumentRow, IndexKind, Packed, Record, Store};
use crate::text::clean;

/// The postings of so much text are in memory at a time.
const SEGMENT_BYTES: usize = 128 << 20;

/// A round ends with so much text, or with so many documents. Their citations are in memory until then.
const ROUND_BYTES: usize = 512 << 20;
const ROUND_DOCUMENTS: usize = 50_000;

/// One thread indexes so much text at a time, and a batch has a few such runs for each thread.
const RUN_BYTES: usize = 4 << 20;
const RUNS_PER_THREAD: usize = 4;

/// A document counts as at least so large, which keeps a run within the texts that it can number.
const LEAST_BYTES: usize = 2 * RUN_BYTES / GramRun::MAX_TEXTS;

/// A corpus that is being merged in, and whose derived data can be copied.
pub(super) struct Donor<'s> {
    store: &'s Store,
    infos: Vec<TextInfo>,
}

impl<'s> Donor<'s> {
    pub fn of(store: &'s Store) -> Option<Self> {
        is_settled(store).ok()?.then(|| Some(Self { store, infos: TextInfos::all(store).ok()? }))?
    }
}

#[derive(Clone, Copy)]
enum Origin {
    Text,
    /// Its findings are in this file already.
    Own,
    /// The position of a donor, and its number there.
    Donor(usize, u32),
}

struct Job {
    number: u32,
    paper: Unresolved,
    origin: Origin,
    redo: Redo,
    bytes: usize,
}

/// What is to be stored of a document, where that has changed.
struct Done {
    outline: Option<Packed<Outline>>,
    findings: Option<Packed<Findings>>,
    readings: Option<Packed<Readings>>,
    /// If it is to be resolved: its entry and counts, and its mentions with the fingerprint of each that has a citation.
    unresolved: Option<(Entry, [u32; 2], Mentions, Vec<Digest>)>,
}

/// The postings of a round.
#[derive(Default)]
struct Runs {
    words: Vec<Segment>,
    grams: Vec<Segment>,
    removed: Vec<Segment>,
    /// For each donor, the numbers that its documents have here.
    renumbered: Vec<HashMap<u32, u32>>,
}

pub(super) fn take(round: &mut Round<'_>, donors: &[Donor<'_>]) -> Result<()> {
    let (writer, progress) = (round.writer, round.progress);
    let mut runs = Runs { renumbered: vec![HashMap::default(); donors.len()], ..Runs::default() };
    let (mut bytes, mut count, mut written) = (0, 0, 0);
    let sql = "SELECT count(*) FROM (SELECT 1 FROM pending LIMIT ?)";
    progress.start("Finding citations", writer.value::<u32>(sql, [ROUND_DOCUMENTS as u32])?.into());
    while bytes < ROUND_BYTES && count < ROUND_DOCUMENTS {
        let (mut jobs, mut gone, mut ids) = (Vec::new(), Vec::new(), 0);
        let end = bytes + RUN_BYTES * RUNS_PER_THREAD * rayon::current_num_threads().min(16);
        let next = "DELETE FROM pending WHERE rowid = (SELECT min(rowid) FROM pending) RETURNING id, redo";
        while bytes < end
            && count + ids < ROUND_DOCUMENTS
            && let Some((id, redo)) = writer.query::<(String, u8)>(next, [])?.pop()
        {
            bytes += plan(round, &id, Redo(redo), donors, &mut jobs, &mut gone)?;
            ids += 1;
        }
        if ids == 0 {
            break;
        }
        gone.sort_unstable_by_key(|gone| gone.0);
        take_out(round, &gone, &mut runs)?;
        jobs.sort_unstable_by_key(|job| job.number);
        take_in(round, &jobs, donors, &mut runs)?;
        if bytes - written >= SEGMENT_BYTES {
            runs.write(round, &[])?;
            written = bytes;
        }
        count += ids;
        progress.advance(ids as u64);
        progress.check()?;
    }
    progress.start("Indexing", 1);
    runs.write(round, donors)
}

impl Runs {
    /// Stores the postings so far, and those that `donors` have for the documents that came from them.
    fn write(&mut self, Round { writer, progress, .. }: &Round<'_>, donors: &[Donor<'_>]) -> Result<()> {
        let maps: Vec<_> = self.renumbered.iter().map(|numbers| |old: u32| numbers.get(&old).copied()).collect();
        for (kind, own) in [(IndexKind::Words, &mut self.words), (IndexKind::Grams, &mut self.grams)] {
            let used = (0..donors.len()).filter(|&donor| !self.renumbered[donor].is_empty());
            let others = used.map(|donor| Ok((donors[donor].store.index(kind)?, &maps[donor] as Renumber<'_>)));
            writer.add_segment(kind, std::mem::take(own), &others.collect::<Result<Vec<_>>>()?, *progress)?;
        }
        writer.add_segment(IndexKind::RemovedGrams, std::mem::take(&mut self.removed), &[], *progress)
    }
}

/// Compares the documents that have an id with its entries. Gives the bytes of text that are to be read.
fn plan(
    round: &Round<'_>,
    id: &str,
    redo: Redo,
    donors: &[Donor<'_>],
    jobs: &mut Vec<Job>,
    gone: &mut Vec<(u32, Redo, usize)>,
) -> Result<usize> {
    let (writer, mut all_bytes) = (round.writer, 0);
    let mut size =
        |digest| writer.text_size(digest).map(|bytes| bytes.max(LEAST_BYTES)).inspect(|bytes| all_bytes += bytes);
    let paper = |DocumentRow { metadata, digest, number, .. }| Unresolved::new(metadata, digest, Some(number));
    let mut papers: Vec<Unresolved> = writer.documents_with_id(id)?.into_iter().map(paper).collect();
    make_ids_unique(&mut papers);
    let mut entries: Vec<(u32, Digest, Digest)> =
        writer.query("SELECT number, stamp, digest FROM entries WHERE given_id = ?", [id])?;
    for paper in papers {
        let (stamp, bytes) = (paper.stamp(&round.lexicon), size(paper.digest)?);
        if let Some((number, ..)) = entries.extract_if(.., |entry| entry.1 == stamp).last() {
            jobs.push(Job { number, paper, origin: Origin::Own, redo, bytes });
            continue;
        }
        let row = (id, paper.digest, stamp, !paper.metadata.parts.is_empty());
        let number = writer.value("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?) RETURNING number", row)?;
        let donated = |(place, donor): (usize, &Donor<'_>)| {
            number_of(donor.store, stamp).map(|number| Some(Origin::Donor(place, number?))).transpose()
        };
        let origin = donors.iter().enumerate().find_map(donated).transpose()?.unwrap_or(Origin::Text);
        jobs.push(Job { number, paper, origin, redo: Redo::ALL, bytes });
    }
    for (number, _, digest) in entries {
        gone.push((number, redo, size(digest)?));
    }
    Ok(all_bytes)
}

/// Cuts items into runs of about the same amount of text: enough for all threads, and none too large.
fn in_runs<T>(items: &[T], bytes: impl Fn(&T) -> usize) -> Vec<&[T]> {
    let share = items.iter().map(&bytes).sum::<usize>() / (RUNS_PER_THREAD * rayon::current_num_threads());
    let mut sum = 0;
    let is_last = |item: &T| {
        sum += bytes(item);
        sum > share.min(RUN_BYTES) && std::mem::take(&mut sum) > 0
    };
    items.split_inclusive(is_last).collect()
}

fn text_of(store: &Store, digest: Digest) -> Result<std::sync::Arc<CleanText>> {
    Ok(clean(store.text(digest)?.0).into())
}

fn take_in(round: &mut Round<'_>, jobs: &[Job], donors: &[Donor<'_>], runs: &mut Runs) -> Result<()> {
    let (writer, lexicon) = (round.writer, &round.lexicon);
    let run = |jobs: &[Job]| {
        let (mut words, mut grams, mut tokens) = (WordRun::default(), GramRun::new(), Vec::new());
        let done = jobs.iter().map(|job| derive(job, writer, donors, lexicon, (&mut words, &mut grams, &mut tokens)));
        let done: Vec<Done> = done.collect::<Result<_>>()?;
        let (grams, mut infos) = grams.finish();
        infos.iter_mut().zip(tokens).for_each(|(info, tokens)| info.1.tokens = tokens);
        Ok((done, words.finish(), grams, infos))
    };
    let results: Vec<_> = in_runs(jobs, |job| job.bytes).into_par_iter().map(run).collect::<Result<_>>()?;
    let mut jobs = jobs.iter();
    for (done, words, grams, mut infos) in results {
        runs.words.push(words);
        runs.grams.push(grams);
        for (Done { outline, findings, readings, unresolved }, job) in done.into_iter().zip(jobs.by_ref()) {
            if let Origin::Donor(donor, number) = job.origin {
                runs.renumbered[donor].insert(number, job.number);
                infos.push((job.number, donors[donor].infos[number as usize]));
            }
            if let Some(row) = job.paper.row.filter(|_| outline.is_some() && unresolved.is_none()) {
                tables::move_document(writer, writer.get::<Outline>(job.number)?.row, row)?;
            }
            outline.iter().try_for_each(|outline| writer.put_packed(outline))?;
            findings.iter().try_for_each(|findings| writer.put_packed(findings))?;
            readings.iter().try_for_each(|readings| writer.put_packed(readings))?;
            if let Some((entry, statutes, mentions, fingerprints)) = unresolved {
                count(&mut round.ledger.totals, &entry, statutes, 1);
                arrive(round, job.number, &entry, mentions, fingerprints);
            }
        }
        for (number, info) in infos {
            round.infos.change(writer, number, |TextInfo { case, place, .. }| TextInfo { case, place, ..info })?;
        }
    }
    Ok(())
}

/// Takes a document through the stages that need no other.
fn derive(
    job @ Job { number, paper, origin, redo, .. }: &Job,
    store: &Store,
    donors: &[Donor<'_>],
    lexicon: &Lexicon,
    (words, grams, tokens): (&mut WordRun, &mut GramRun, &mut Vec<u32>),
) -> Result<Done> {
    let is_copied = matches!(origin, Origin::Donor(..));
    let is_read = !is_copied && (redo.has(Redo::TREATMENT) || redo.has(Redo::INDEXING));
    let text = is_read.then(|| text_of(store, paper.digest)).transpose()?;
    let (mut outline, findings, mut readings) = match *origin {
        Origin::Own => (store.get::<Outline>(*number)?, store.get::<Findings>(*number)?, None),
        Origin::Donor(donor, number) => {
            let store = donors[donor].store;
            (store.get(number)?, store.get(number)?, Some(store.get::<Readings>(number)?))
        }
        Origin::Text => {
            let (outline, findings) = find(job, text.as_deref().expect("it goes through every stage"), lexicon);
            (outline, findings, None)
        }
    };
    let (Findings { mentions, invoked, .. }, is_new) = (&findings, !matches!(origin, Origin::Own));
    if let Some(text) = text {
        let prose = outline.entry.prose(mentions, 0, Text::from(text));
        if redo.has(Redo::TREATMENT) {
            readings = Some(mentions.with_decision(&outline.entry, &prose.text, &prose.sentences, |it| it.read()));
        }
        if redo.has(Redo::INDEXING) {
            tokens.push(words.add(*number, &prose, mentions));
            grams.add(*number, &Digested::new(&prose, mentions, invoked.clone()));
        }
    }
    // The same document may now be in another row, from another file.
    let row = paper.row.expect("it is a stored document");
    let has_moved = (outline.row, &outline.entry.metadata.origin) != (row, &paper.metadata.origin);
    (outline.row, outline.entry.metadata.origin) = (row, paper.metadata.origin.clone());
    let fingerprints = mentions.addresses().map(fingerprint).collect();
    Ok(Done {
        outline: (is_new || has_moved).then(|| outline.packed(*number)),
        findings: is_new.then(|| findings.packed(*number)),
        readings: readings.map(|readings| readings.packed(*number)),
        unresolved: redo.has(Redo::RESOLVING).then_some((
            outline.entry,
            findings.statutes,
            findings.mentions,
            fingerprints,
        )),
    })
}

fn find(Job { paper, .. }: &Job, text: &CleanText, lexicon: &Lexicon) -> (Outline, Findings) {
    let (entry, mentions) = Entry::read(paper.metadata.clone(), paper.digest, text, lexicon);
    let ((invoked, statutes), mut source) = (Invoked::in_text(text, &entry, &mentions), text.source());
    let places = mentions.list.iter().map(|mention| source.characters(&mention.span)).collect();
    (Outline { entry, row: 0 }, Findings { mentions, places, invoked, statutes })
}

fn count(totals: &mut Totals, entry: &Entry, [statutes, unknown]: [u32; 2], sign: i64) {
    totals.add_entry(entry, sign);
    totals.add(Count::Statutes, sign * i64::from(statutes));
    totals.add(Count::UnknownActs, sign * i64::from(unknown));
}

fn arrive(round: &mut Round<'_>, number: u32, entry: &Entry, mentions: Mentions, fingerprints: Vec<Digest>) {
    round.arrived.push(number);
    let addresses = mentions.list.into_iter().chain(mentions.linked).filter(|mention| mention.is_case_address());
    for (mention, fingerprint) in addresses.zip(fingerprints) {
        let place = *round.wording_numbers.entry(fingerprint).or_insert(round.wordings.len());
        if place == round.wordings.len() {
            round.wordings.push(UsedWording::of(mention));
        }
        round.wordings[place].uses.push((number, entry.header.date));
    }
}

/// Deletes what was derived from some documents, and indexes their stems once more as removed.
fn take_out(round: &mut Round<'_>, gone: &[(u32, Redo, usize)], runs: &mut Runs) -> Result<()> {
    let writer = round.writer;
    let run = |gone: &[(u32, Redo, usize)]| {
        let mut grams = GramRun::new();
        for &(number, ..) in gone.iter().filter(|gone| !gone.1.has(Redo::INDEXING)) {
            let (Outline { entry, .. }, Findings { mentions, invoked, .. }) =
                (writer.get(number)?, writer.get(number)?);
            let prose = entry.prose(&mentions, 0, text_of(writer, entry.digest)?.into());
            grams.add(number, &Digested::new(&prose, &mentions, invoked));
        }
        Ok(grams.finish().0)
    };
    runs.removed.extend(in_runs(gone, |gone| gone.2).into_par_iter().map(run).collect::<Result<Vec<_>>>()?);
    for &(number, redo, _) in gone {
        let (Outline { entry, row }, findings): (_, Findings) = (writer.get(number)?, writer.get(number)?);
        if !redo.has(Redo::RESOLVING) {
            let resolution: Resolution = writer.get(number)?;
            count(&mut round.ledger.totals, &entry, findings.statutes, -1);
            round.ledger.totals.add_all(&resolution.totals, -1);
            tables::delete_document(writer, row)?;
            round.left.extend(findings.mentions.addresses().map(|mention| Key::citation(mention.citations[0].key())));
            round.left.push(keys::of_document(&entry)[0]);
            round.woken.push(Key::id(&entry.metadata.id));
            round.gone.insert(number);
        }
        round.ledger.removed += u32::from(!redo.has(Redo::INDEXING));
        round.infos.change(writer, number, |_| TextInfo::default())?;
        for table in ["entries", Outline::TABLE, Findings::TABLE, Readings::TABLE, Resolution::TABLE] {
            writer.execute(&format!("DELETE FROM {table} WHERE number = ?"), [number])?;
        }
        writer.drop_text_if_unused(entry.digest)?;
    }
    Ok(())
}
