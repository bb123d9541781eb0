//! What a decision is read to say: of each mention, and of the appeal before it.

use serde::{Deserialize, Serialize};

use crate::cite::{Form, Mention, Opinions, Voice};
use crate::document::Span;

/// A relation label, and so a layer of the citation network. Later variants are stronger.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Treatment {
    /// Nothing more is said.
    #[default]
    Cited,
    /// A step in some case's course through the courts is noted.
    History,
    /// Its rule is used on these facts.
    Applied,
    /// It is taken as deciding the point.
    Followed,
    /// It is found not to govern.
    Distinguished,
    /// It is doubted or called wrong.
    Criticized,
    /// It is the decision under review, and is affirmed.
    Affirmed,
    /// It is the decision under review, and is reversed.
    Reversed,
    /// The court declares that it is no longer law, in whole or in part.
    Overruled,
}

impl Treatment {
    /// Every label, in order.
    #[rustfmt::skip]
    pub const ALL: [Self; 9] = [
        Self::Cited, Self::History, Self::Applied, Self::Followed, Self::Distinguished, Self::Criticized, Self::Affirmed,
        Self::Reversed, Self::Overruled,
    ];

    /// The label with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|treatment| treatment.as_str() == name)
    }

    /// Its name in tables, and its layer's.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Cited => "cited",
            Self::History => "history",
            Self::Applied => "applied",
            Self::Followed => "followed",
            Self::Distinguished => "distinguished",
            Self::Criticized => "criticized",
            Self::Affirmed => "affirmed",
            Self::Reversed => "reversed",
            Self::Overruled => "overruled",
        }
    }

    /// The label when this `voice` says it: only the majority can overrule, affirm or reverse a case.
    pub(super) fn spoken_by(self, voice: Voice) -> Self {
        match (voice, self) {
            (Voice::Majority, _) | (_, Self::History) => self,
            (Voice::Reporter, _) | (_, Self::Affirmed | Self::Reversed) => Self::Cited,
            (_, Self::Overruled) => Self::Criticized,
            _ => self,
        }
    }
}

/// What became of an appeal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The decision below stands. Outside the US, that is "appeal dismissed".
    Affirmed,
    /// It is reversed, vacated or set aside.
    Reversed,
    /// Some of it stands, and some does not.
    Mixed,
    /// The appeal ends without a ruling on its merits.
    Dismissed,
}

impl Outcome {
    /// Its name in tables.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Affirmed => "affirmed",
            Self::Reversed => "reversed",
            Self::Mixed => "mixed",
            Self::Dismissed => "dismissed",
        }
    }
}

/// What a document says of one mention.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reading {
    /// How the citing decision treats the case. One mention carries the label, and the others stay `Cited`.
    pub treatment: Treatment,
    /// The chance in per cent that the label is right, where the model gave it; 100 where a report prints it.
    pub confidence: Option<u8>,
    /// Whose opinion the mention is in.
    pub voice: Voice,
    /// `Overruled` or `Reversed`, if the text says that some other decision did that to the case.
    pub reported: Option<Treatment>,
    /// The mention's sentence, with those up to the one that gave the label. If that is far off, as is the one that
    /// affirms or reverses, it is that one alone. A bare citation comes with the sentence that it supports.
    pub passage: Span,
}

impl Reading {
    /// A mention's reading before anything is weighed.
    pub fn plain(mention: &Mention, sentences: &[Span], opinions: &Opinions) -> Self {
        let sentence = sentences.get(sentences.partition_point(|sentence| sentence.end <= mention.span.start));
        Self {
            treatment: if mention.form == Form::History { Treatment::History } else { Treatment::Cited },
            confidence: None,
            voice: opinions.voice_at(mention.span.start),
            reported: None,
            passage: sentence.unwrap_or(&mention.span).clone(),
        }
    }
}

/// All that is read in one document.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Readings {
    /// One for each mention.
    pub mentions: Vec<Reading>,
    /// How it disposes of the appeal, with the sentence that says so.
    pub outcome: Option<(Outcome, Span)>,
}
