//! Which case a citation leads to, and whether the draft has its name and its year right.

use super::Sources;
use crate::cite::{Citation, Form, Mention, Parties};
use crate::corpus::{AuthorityId, Draft};
use crate::error::Result;
use crate::text::name_words;
use crate::util::words::counted;

pub(super) struct Identity {
    pub case: Option<AuthorityId>,
    /// What to say of it, if its citation is not known.
    pub detail: String,
}

impl Identity {
    /// The citation decides, whatever name goes with it. Resolving would take a wrong name for another case.
    pub fn of(sources: &Sources<'_>, draft: &Draft, place: usize) -> Self {
        let (mention, resolved) =
            (draft.mentions.list[place].source(&draft.mentions.list), draft.mentions.targets[place].case());
        let with_citation = |cited| {
            sources
                .in_volume(cited)
                .iter()
                .filter(move |it| it.0.key() == Citation::key(cited) && !cited.is_blank())
                .map(|it| it.1)
        };
        let fit = |&case: &AuthorityId| {
            let known = sources.case(case);
            (
                mention.parties.fit(&parties(sources, case)) > 0 && known.is_held(),
                known.is_held(),
                Some(case) == resolved,
                std::cmp::Reverse(case),
            )
        };
        let cases = Vec::from_iter(mention.citations.iter().flat_map(with_citation));
        // Many orders share a page.
        let is_an_order = |case: &&AuthorityId| Some(**case) == resolved && sources.citing(**case).len() > 1;
        match (cases.iter().find(is_an_order).copied().or(cases.iter().copied().max_by_key(fit)), resolved) {
            (Some(case), _) => Self { case: Some(case), detail: String::new() },
            (None, Some(case)) if mention.citations.is_empty() => Self { case: Some(case), detail: String::new() },
            (None, Some(case)) => Self {
                case: Some(case),
                detail: " It is matched by its name and date; the sources do not have this citation.".into(),
            },
            (None, None) => Self { case: None, detail: unknown(sources, mention) },
        }
    }
}

fn parties(sources: &Sources<'_>, case: AuthorityId) -> Parties {
    Parties::of(sources.case(case).name.as_deref().unwrap_or_default())
}

/// How much the sources' silence means, and what they have that is near.
fn unknown(sources: &Sources<'_>, mention: &Mention) -> String {
    let mut detail = "These sources do not know it, which does not show that it is not real.".to_owned();
    if let Some(cited) = mention.citations.first().or(mention.within.as_ref()) {
        let volume = sources.in_volume(cited);
        let held = Vec::from_iter(volume.iter().filter(|it| sources.case(it.1).is_held()));
        let (decisions, others) = (counted(held.len(), "decision"), counted(volume.len() - held.len(), "other"));
        detail += &format!(" Of {} they hold {decisions}, and cite {others}.", cited.volume());
        let before = held
            .iter()
            .filter(|it| cited.page().is_some_and(|page| it.0.could_hold(page)))
            .max_by_key(|it| it.0.page());
        if let Some(&&(citation, case)) = before
            && super::pins::last_page(sources, case, citation).is_ok_and(|last| last >= cited.page())
        {
            detail += &format!(" That page lies within {}.", sources.name(case));
        }
    }
    let first_word = name_words(mention.name.as_deref().unwrap_or_default()).into_iter().find(|word| word.len() > 3);
    let is_namesake = |&case: &AuthorityId| {
        let name = sources.case(case).name.as_deref().unwrap_or_default();
        let may_be = first_word
            .as_ref()
            .is_some_and(|word| name.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes())));
        may_be && mention.parties.agrees_with(&Parties::of(name))
    };
    let named = (0..sources.corpus.authorities().len() as AuthorityId)
        .filter(|_| mention.parties.is_versus())
        .filter(is_namesake);
    let named = Vec::from_iter(named.take(3).map(|case| sources.name(case)));
    if named.is_empty() { detail } else { format!("{detail} By that name they know {}.", named.join("; ")) }
}

/// A name is wrong if it has another party than the case, unless courts also call the case so.
pub(super) fn wrong_name(
    sources: &Sources<'_>,
    draft: &Draft,
    mention: &Mention,
    case: AuthorityId,
) -> Result<Option<String>> {
    let (Some(written), Some(name)) = (&mention.name, &sources.case(case).name) else { return Ok(None) };
    let known = Parties::of(name);
    // Spellings that only the words of a name show to be alike, such as "Conn." or "Kudla".
    let (ours, theirs) = (name_words(written), name_words(name));
    let is_abbreviated = |word: &String| theirs.contains(word) || is_acronym(word, name);
    if !mention.is_case_address() || !mention.parties.has_another_party(&known) || ours.iter().all(is_abbreviated) {
        return Ok(None);
    }
    let others = Vec::from_iter(sources.citing(case).into_iter().filter(|&it| Some(it) != draft.same_as));
    let mut alike = 0;
    for &citing in &others {
        for it in sources.evidence.all(&sources.case(citing).id, &sources.case(case).id)?.iter().take(1) {
            alike += usize::from(
                sources.corpus.mentions(it.document)?.list[it.position].parties.agrees_with(&mention.parties),
            );
        }
    }
    let is_usual = alike >= 2 || alike == 1 && others.len() <= 5;
    Ok((!is_usual).then(|| format!("This citation is that of {}.", sources.as_cited(case))))
}

/// Whether a word is made of the initials of some words in a row of `name`, as "nlrb" is.
fn is_acronym(word: &str, name: &str) -> bool {
    let initials = name.split_whitespace().filter_map(|word| word.chars().next()).filter(|c| c.is_uppercase());
    word.len() > 2 && String::from_iter(initials.flat_map(char::to_lowercase)).contains(word)
}

pub(super) fn wrong_year(sources: &Sources<'_>, mention: &Mention, case: AuthorityId) -> Option<String> {
    let (written, decided) = (mention.year?, sources.case(case).date?);
    // A volume that is known by its year may appear well after the decision, and a neutral citation is its own year.
    let first = mention.citations.first().filter(|_| mention.form != Form::History || sources.case(case).is_held())?;
    let is_part_of_citation = first.volume().contains(&written.to_string());
    let is_right = is_part_of_citation || written == decided.year();
    (!is_right).then(|| match sources.case(case).is_held() {
        true => format!("{} was decided in {}, not {written}.", sources.name(case), decided.year()),
        false => format!("It is {}, and not of {written}.", sources.as_cited(case)),
    })
}
