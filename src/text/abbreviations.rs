//! Which words take a full stop without ending a sentence.

use std::sync::LazyLock;

use foldhash::HashSet;

/// Abbreviations that always precede another word, so a sentence never ends with them.
const LEADING: &str = "Mr Mrs Ms Messrs Mmes Dr Hon Prof Rev Gen Gov Sen Lt Col Capt Sgt Maj Adm Mt Ft St MR MRS MESSRS \
    v vs Vs VS cf Cf e.g E.g i.e I.e viz Viz rel No Nos NO NOS pp";

/// Abbreviations of legal writing, beyond the party and state names in reporters-db.
const LEGAL: &str = "Adm'r Admin Aff Affd Amdt Amend Amends Ann Ans App Appx Apr Art Arts Assn Asst Atty Attys Aug Bankr \
    Bl Br Bros Bull Cas Cert Ch Chap Cir Civ Cl Cls Com Comm Commn Commr Comp Compl Conf Cong Const Constr Cr Crim Ct \
    Cum Dec Decl Def Defs Dep Dept Dig Dist Div Dkt Doc Eccl Ed Eng Eq Esq Evid Ex Exch Exec Exh Feb Fed Fig Figs Hist \
    Inc Inst Ins Jan Jr Jud Jul Jun Jur Just Leg Legis Lit Ltd Mar Mem Misc Mot Nav Nov Oct Op Opp Ops Ord Pac Par Para \
    Pat Pet Petr Pl Pls Proc Pt Pub Rec Reg Regs Rep Repl Res Resp Ry Sched Sec Secs Sect Sep Sept Ser Sess Sr Stat \
    Stats Subd Sup Super Supp Tel Tit Tr Trans Treas Vict Vol Vols Inf Int Ind Ann Apt Est Wm Geo Chas Thos Jas Calif Okl Ore Penn Penna Wisc \
    al amend ann app approx art arts ca cert ch chap chs cl cls cmt col cols comp div doc ed eds encl esp etc ex fig fn \
    ib ibid id lb lbs max min nn nom op oz par para paras pars pl pt pts reh repr rev sec secs sect seq ser sess sq \
    subch subd subdiv subpar subsec supp tit trans vol vols Id Ibid Ib";

static LEADING_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| LEADING.split_whitespace().collect());

static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let parties = reporters_db::get_case_name_abbreviations().keys();
    let states = reporters_db::get_state_abbreviations().keys();
    let listed = parties.chain(states).filter_map(|word| word.strip_suffix('.'));
    listed.chain(LEGAL.split_whitespace()).chain(LEADING.split_whitespace()).collect()
});

/// Whether `word`, given without its final full stop, is an abbreviation or an initial.
pub fn is_abbreviation(word: &str) -> bool {
    let last = word.rsplit(['.', '&', '-', '/']).next().unwrap_or(word);
    let mut letters = last.chars();
    let Some(first) = letters.next().filter(|first| first.is_alphabetic()) else { return false };
    let rest = letters.as_str();
    let has_no_vowel = || rest.bytes().all(|byte| byte.is_ascii_lowercase() && !b"aeiouy".contains(&byte));
    rest.is_empty()
        || KNOWN.contains(last)
        || (first.is_uppercase() && !"AEIOU".contains(first) && has_no_vowel())
        || (rest.len() == 1 && word.contains('.'))
        || (rest.len() <= 3 && rest.bytes().all(|byte| byte.is_ascii_uppercase()) && is_known_in_capitals(last))
}

fn is_known_in_capitals(word: &str) -> bool {
    ["CO", "INC", "LTD", "CORP", "BROS", "RY", "MFG", "INS", "JR", "SR", "AL", "REL", "ASSN", "ETC"].contains(&word)
}

/// Whether `word`, given without its final full stop, can never end a sentence.
pub(super) fn is_leading(word: &str) -> bool {
    LEADING_WORDS.contains(word)
}
