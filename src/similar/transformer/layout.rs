//! What the files of a sentence-transformer say about how to run it.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::bert::Config;
use super::files::{Files, json};
use crate::error::ReadError;

/// How the vectors of a chunk's tokens become one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pooling {
    First,
    Mean,
    Max,
}

pub(super) struct Layout {
    /// What goes before the names of the encoder's files.
    pub folder: String,
    pub config: Config,
    pub pooling: Pooling,
    pub normalizes: bool,
    pub lowers_case: bool,
    /// The most tokens in a chunk, with the two that enclose it.
    pub longest: usize,
}

#[derive(Deserialize)]
struct Module {
    path: String,
    #[serde(rename = "type")]
    class: String,
}

impl Module {
    fn folder(&self) -> String {
        if self.path.is_empty() { String::new() } else { format!("{}/", self.path) }
    }
}

impl Layout {
    pub fn read(files: &Files<'_>) -> Result<Self, ReadError> {
        let modules: Vec<Module> = json(&files.require("modules.json")?)?;
        let classes: Vec<&str> = modules.iter().filter_map(|module| module.class.rsplit('.').next()).collect();
        if !matches!(classes[..], ["Transformer", "Pooling"] | ["Transformer", "Pooling", "Normalize"]) {
            return Err(
                files.fault(format!("its modules are {classes:?}; only Transformer, Pooling, Normalize are run"))
            );
        }
        let folder = modules[0].folder();
        let path = files.require(&format!("{folder}config.json"))?;
        let config: Value = json(&path)?;
        if config["model_type"] != "bert" {
            return Err(
                files.fault(format!("its architecture is {}; only \"bert\" is supported", config["model_type"]))
            );
        }
        let config: Config = serde_json::from_value(config).map_err(|error| ReadError::new(&path, error))?;
        let path = files.require(&format!("{}config.json", modules[1].folder()))?;
        let pooling = pooling(&json(&path)?).map_err(|cause| ReadError::new(&path, cause))?;

        let optional = |file| files.find(&format!("{folder}{file}"))?.map_or(Ok(Value::Null), |path| json(&path));
        let settings = optional("sentence_bert_config.json")?;
        let stated = match settings["max_seq_length"].as_u64() {
            None => optional("tokenizer_config.json")?["model_max_length"].as_u64(),
            stated => stated,
        };
        let longest = stated.unwrap_or(u64::MAX).min(config.max_position_embeddings as u64) as usize;
        if longest < 3 {
            return Err(files.fault(format!("its longest sequence, {longest} tokens, leaves no room for text")));
        }
        let lowers_case = settings["do_lower_case"] == true;
        Ok(Self { folder, config, pooling, normalizes: modules.len() == 3, lowers_case, longest })
    }
}

/// The mode is either named, or is the one flag that is set.
fn pooling(config: &Map<String, Value>) -> Result<Pooling, String> {
    let flags = config.iter().filter(|(_, is_set)| **is_set == true);
    let modes: Vec<&str> = match config.get("pooling_mode").and_then(Value::as_str) {
        Some(mode) => vec![mode],
        None => flags.filter_map(|(flag, _)| flag.strip_prefix("pooling_mode_")).collect(),
    };
    match modes[..] {
        ["cls" | "cls_token"] => Ok(Pooling::First),
        ["mean" | "mean_tokens"] => Ok(Pooling::Mean),
        ["max" | "max_tokens"] => Ok(Pooling::Max),
        _ => Err(format!("its pooling is {modes:?}; only one of cls, mean and max is supported")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Silent;

    const MODULES: &str = r#"[{"path": "", "type": "models.Transformer"}, {"path": "p", "type": "models.Pooling"}]"#;
    const CONFIG: &str = r#"{"model_type": "bert", "vocab_size": 9, "hidden_size": 4, "num_hidden_layers": 1,
        "num_attention_heads": 2, "intermediate_size": 8, "max_position_embeddings": 64, "type_vocab_size": 2,
        "layer_norm_eps": 1e-12, "hidden_act": "gelu"}"#;

    fn read_with(file: &str, text: &str) -> Result<Layout, ReadError> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("p")).unwrap();
        let pooling = r#"{"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}"#;
        for (file, text) in
            [("modules.json", MODULES), ("config.json", CONFIG), ("p/config.json", pooling), (file, text)]
        {
            std::fs::write(folder.path().join(file), text).unwrap();
        }
        Layout::read(&Files::new(folder.path().to_str().unwrap(), &Silent)?)
    }

    #[test]
    fn pooling_and_length_come_from_the_files() {
        let layout = read_with("sentence_bert_config.json", r#"{"max_seq_length": 16}"#).unwrap();
        assert_eq!((layout.pooling, layout.longest, layout.normalizes), (Pooling::First, 16, false));
        assert_eq!(read_with("tokenizer_config.json", r#"{"model_max_length": 512}"#).unwrap().longest, 64);
    }

    #[test]
    fn what_cannot_be_run_is_refused_by_name() {
        for (file, text, name) in [
            ("config.json", r#"{"model_type": "mpnet"}"#, "\"mpnet\""),
            ("modules.json", &MODULES.replace("Pooling", "Dense"), "\"Dense\""),
            ("modules.json", &MODULES.replace("\"p\"", "\"../p\""), "not a file within the model"),
            ("p/config.json", r#"{"pooling_mode": "lasttoken"}"#, "\"lasttoken\""),
        ] {
            let message = read_with(file, text).err().unwrap().to_string();
            assert!(message.contains(name), "{message}");
        }
    }
}
