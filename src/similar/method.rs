//! The methods by name.

use super::bm25::Bm25;
use super::dense::Dense;
use super::edges::Edges;
use super::hubs::AroundHubs;
use super::passages::Passages;
use super::phrases::Phrases;
use super::taxonomy::{self, Taxonomy};
use super::tfidf::Tfidf;
use super::{
    Collection, Settings, Similarity, cocitation, concepts, coupling, diffusion, doc2vec, embedded, hybrid, lda, lsa,
    summary, themes, transformer, vectors, word2vec,
};
use crate::error::{Error, Result};
use crate::metrics::Node2Vec;
use crate::progress::Progress;
use crate::text::Stemmed;
use crate::util::options::name_of;

/// A way to measure similarity.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Method {
    /// Whatever the source has: text, citations and statutes
    #[default]
    Hybrid,
    /// The same words and phrases, by the cosine of TF-IDF vectors
    Tfidf,
    /// The same words and phrases, by BM25
    Bm25,
    /// The best-matching passages
    Passages,
    /// Latent semantic analysis
    Lsa,
    /// The same topics, by latent Dirichlet allocation
    Lda,
    /// Word vectors that are trained on the sources
    Word2vec,
    /// Document vectors that are trained on the sources
    Doc2vec,
    /// Word vectors from a file of your own
    Vectors,
    /// A sentence-transformer
    Transformer,
    /// The communities of each judgment's own stem network
    Concepts,
    /// The same words and phrases in each judgment's most central sentences
    Summary,
    /// The same words and phrases in the facts, the arguments, the law, the reasoning and the ruling
    Themes,
    /// The sentences in which other courts cite the two cases
    CitingText,
    /// Short random walks from the two cases end in the same places
    Diffusion,
    /// The two cases cite the same authorities
    Coupling,
    /// The two cases are cited by the same cases
    Cocitation,
    /// The two cases cite the same provisions
    Statutes,
    /// The provisions that they cite, or subjects of your own, are near in a tree
    Taxonomy,
    /// Diffusion over cases and provisions together
    Walks,
    /// The two cases have close node2vec vectors
    Node2vec,
    /// The two cases have close DeepWalk vectors: node2vec with p = q = 1
    Deepwalk,
}

/// What a method will be asked. The hybrid has a model for each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Searches,
    Pairs,
    Both,
}

impl Method {
    /// Its name on the command line and in tables.
    pub fn name(self) -> String {
        name_of(&self)
    }

    /// Whether a network's edges are not enough for it.
    pub fn needs_documents(self) -> bool {
        !matches!(
            self,
            Self::Hybrid | Self::Diffusion | Self::Coupling | Self::Cocitation | Self::Node2vec | Self::Deepwalk
        )
    }

    /// Whether it can say nothing of a case that is only cited.
    pub fn needs_own_text(self) -> bool {
        self.needs_documents() && !matches!(self, Self::CitingText | Self::Walks | Self::Taxonomy)
    }

    /// Prepares the method for queries on `collection`.
    ///
    /// # Errors
    /// If a setting is out of its range, the method needs documents and there are none, or its file cannot be read.
    ///
    /// ```
    /// use lexgraph::graph::{Direction, Graph};
    /// use lexgraph::progress::Silent;
    /// use lexgraph::similar::{Collection, Match, Method, Settings};
    ///
    /// // Cases 0 and 1 each cite two authorities, and share one.
    /// let graph = Graph::from_edges(5, Direction::Directed, [(0, 2), (0, 3), (1, 3), (1, 4)]);
    /// let cases = Collection::of_graph(&graph);
    /// let coupling = Method::Coupling.fit(&cases, &Settings::default(), &Silent)?;
    /// assert_eq!(coupling.nearest(&[0], 10, &|_, _| true, &Silent), [[Match { node: 1, score: 0.5 }]]);
    ///
    /// // Diffusion also relates cases that share no neighbour.
    /// let diffusion = Method::Diffusion.fit(&cases, &Settings::default(), &Silent)?;
    /// assert!(diffusion.score(2, 3) > diffusion.score(2, 4) && diffusion.score(2, 4) > 0.0);
    /// # Ok::<(), lexgraph::error::Error>(())
    /// ```
    pub fn fit<'c>(
        self,
        collection: &'c Collection<'_>,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<Box<dyn Similarity + 'c>> {
        self.fit_for(Purpose::Both, collection, settings, progress)
    }

    pub(crate) fn fit_for<'c>(
        self,
        purpose: Purpose,
        collection: &'c Collection<'_>,
        settings: &Settings,
        progress: &dyn Progress,
    ) -> Result<Box<dyn Similarity + 'c>> {
        let walks = &settings.walks;
        walks.check()?;
        let has_own_tree = self == Self::Taxonomy && !settings.subjects.is_empty();
        if settings.subjects.iter().any(|subject| subject.0 as usize >= collection.count()) {
            return Err(Error::option("subjects", "names a number that is no node's and no draft's"));
        }
        if self.needs_documents() && !has_own_tree && collection.corpus().is_none() {
            let or = if self == Self::Taxonomy { "; or your own `taxonomy`" } else { "" };
            let name = self.name();
            return Err(Error::Usage(format!("`method={name}` needs documents, and a network of their cases{or}")));
        }
        let citations = || Edges::of_citations(collection);
        let phrases = || collection.phrases(settings.lengths()?, progress);
        let texts = || collection.texts(progress);
        let tree = |subjects: &[_]| Taxonomy::new(subjects, collection.count(), collection.known(), settings.measure);
        // Only the nodes' vectors are cached, not the model, so with drafts it is trained again.
        let cache = collection.graph_cache().keyed_by(settings);
        let cache = if collection.drafts().is_empty() { cache } else { Default::default() };
        let trained = |fit: fn(&Stemmed, &Settings, &dyn Progress) -> Dense| {
            cache.try_get_or_make(&self.name(), progress, || Ok(fit(texts()?, settings, progress))).map(Box::new)
        };
        let similarity: Box<dyn Similarity> = match self {
            Self::Hybrid => hybrid::fit(collection, settings, purpose, progress)?,
            Self::Tfidf => Box::new(Tfidf::new(phrases()?)),
            Self::Bm25 => Box::new(Bm25::new(phrases()?)),
            Self::Passages => Box::new(Passages(Bm25::new(phrases()?))),
            Self::CitingText => Box::new(Tfidf::new(collection.descriptions(settings.lengths()?, progress)?)),
            Self::Summary => {
                let (texts, is_in) = (texts()?.clone(), collection.by_sentence(&summary::membership, progress)?);
                Box::new(Tfidf::new(Phrases::of_some(texts, &|it| is_in[it], settings.lengths()?, progress)?.into()))
            }
            Self::Themes => Box::new(themes::fit(collection, settings, progress)?),
            Self::Taxonomy if has_own_tree => Box::new(tree(&settings.subjects)),
            Self::Taxonomy => Box::new(tree(&taxonomy::of_provisions(collection.provisions(progress)?))),
            Self::Statutes => Box::new(collection.provisions(progress)?.profiles()),
            Self::Walks => {
                Box::new(diffusion::fit(&citations().with_provisions(collection.provisions(progress)?), progress))
            }
            Self::Lsa => trained(lsa::fit)?,
            Self::Lda => trained(lda::fit)?,
            Self::Word2vec => trained(word2vec::fit)?,
            Self::Doc2vec => trained(doc2vec::fit)?,
            Self::Vectors => Box::new(vectors::fit(collection, settings.vectors.as_deref(), progress)?),
            Self::Transformer => Box::new(transformer::fit(collection, settings.model.as_deref(), progress)?),
            Self::Concepts => Box::new(concepts::fit(texts()?, walks.seed, progress)?),
            Self::Diffusion => Box::new(diffusion::fit(&citations(), progress)),
            Self::Coupling => Box::new(AroundHubs(coupling::fit(citations()))),
            Self::Cocitation => Box::new(AroundHubs(cocitation::fit(collection))),
            Self::Node2vec => Box::new(embedded::fit(&citations(), walks, progress)?),
            Self::Deepwalk => Box::new(embedded::fit(&citations(), &Node2Vec { p: 1.0, q: 1.0, ..*walks }, progress)?),
        };
        progress.check().map(|()| similarity)
    }
}
