//! A model's files, from a folder or through the Hugging Face hub's cache.

use std::path::{Path, PathBuf};

use hf_hub::{HFClientSync, HFError, split_id};
use serde::de::DeserializeOwned;

use crate::error::ReadError;
use crate::progress::Progress;
use crate::read::read_text;

pub(super) struct Files<'p> {
    /// The folder, or the name on the hub.
    name: String,
    is_folder: bool,
    progress: &'p dyn Progress,
}

impl<'p> Files<'p> {
    /// A folder that exists goes before a hub name. A name without an owner is one of sentence-transformers' own.
    pub fn new(name: &str, progress: &'p dyn Progress) -> Result<Self, ReadError> {
        let is_folder = Path::new(name).is_dir();
        if !is_folder && (Path::new(name).exists() || !name.splitn(2, '/').all(is_plain)) {
            return Err(ReadError::new(Path::new(name), "it is neither a folder nor a model's name on the hub"));
        }
        let owner = if is_folder || name.contains('/') { "" } else { "sentence-transformers/" };
        Ok(Self { name: format!("{owner}{name}"), is_folder, progress })
    }

    pub fn name(&self) -> &Path {
        Path::new(&self.name)
    }

    /// A fault of the model as a whole.
    pub fn fault(&self, cause: impl ToString) -> ReadError {
        ReadError::new(self.name(), cause)
    }

    /// Where a file is, if the model has it.
    pub fn find(&self, file: &str) -> Result<Option<PathBuf>, ReadError> {
        if !file.split('/').all(is_plain) {
            return Err(self.fault(format!("{file:?} is not a file within the model")));
        }
        if self.is_folder { Ok(Some(self.name().join(file)).filter(|path| path.exists())) } else { self.fetch(file) }
    }

    pub fn require(&self, file: &str) -> Result<PathBuf, ReadError> {
        let absent =
            if self.is_folder { "it has no" } else { "there is no such folder, and no model of that name with a" };
        self.find(file)?.ok_or_else(|| self.fault(format!("{absent} {file}, which a sentence-transformer needs")))
    }

    /// The hub is asked only for what the cache lacks.
    fn fetch(&self, file: &str) -> Result<Option<PathBuf>, ReadError> {
        let failed = |error| self.fault(format!("there is no such folder, and the hub did not give {file}: {error}"));
        let (owner, name) = split_id(&self.name);
        let model = HFClientSync::new().map_err(failed)?.model(owner, name);
        let get = |from_cache| model.download_file().filename(file).local_files_only(from_cache).send();
        let offline = std::env::var("HF_HUB_OFFLINE").unwrap_or_default().to_lowercase();
        let found = match get(true) {
            Err(HFError::LocalEntryNotFound { .. }) if !matches!(&*offline, "1" | "on" | "yes" | "true") => {
                self.progress.start(&format!("Downloading {file}"), 1);
                get(false)
            }
            cached => cached,
        };
        match found {
            Ok(path) => Ok(Some(path)),
            Err(HFError::EntryNotFound { .. }) => Ok(None),
            Err(error) => Err(failed(error)),
        }
    }
}

fn is_plain(part: &str) -> bool {
    !part.is_empty() && !part.starts_with('.') && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

pub(super) fn json<T: DeserializeOwned>(path: &Path) -> Result<T, ReadError> {
    serde_json::from_str(&read_text(&path.into())?).map_err(|error| ReadError::new(path, error))
}
