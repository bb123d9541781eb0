//! Describes the commands, for the signatures, the help and the types of Python's methods.

use std::any::TypeId;
use std::path::PathBuf;

use clap::{Arg, ArgAction, CommandFactory};
use pyo3::prelude::*;

use crate::cli::arguments::Arguments;
use crate::read::Source;

/// An option, as a dictionary.
#[derive(IntoPyObject)]
pub(super) struct Described {
    name: String,
    help: String,
    /// The part of the help that lists it, which for the options that commands share is the same in each.
    heading: String,
    /// `flag`, `whole`, `number`, `source`, `path` or `text`.
    kind: &'static str,
    choices: Vec<String>,
    is_repeated: bool,
    /// Whether commas part its values.
    is_list: bool,
    is_pair: bool,
}

/// Each command's name, what it does, whether it reads sources, and its options.
#[pyfunction]
pub(super) fn commands() -> Vec<(String, String, bool, Vec<Described>)> {
    let mut program = Arguments::command();
    program.build();
    let describe = |command: &clap::Command| {
        let has_sources = command.get_arguments().any(|option| option.get_id() == "as_of");
        let options = command.get_arguments().filter_map(described).collect();
        (
            command.get_name().to_owned(),
            command.get_about().map(ToString::to_string).unwrap_or_default(),
            has_sources,
            options,
        )
    };
    program
        .get_subcommands()
        .filter(|command| !["help", "completions"].contains(&command.get_name()))
        .map(describe)
        .collect()
}

fn described(option: &Arg) -> Option<Described> {
    let is = |types: &[TypeId]| types.iter().any(|id| option.get_value_parser().type_id() == *id);
    let kind = match option.get_action() {
        ArgAction::SetTrue => "flag",
        _ if is(&[TypeId::of::<usize>(), TypeId::of::<u64>(), TypeId::of::<u32>(), TypeId::of::<u16>()]) => "whole",
        _ if is(&[TypeId::of::<f64>(), TypeId::of::<f32>()]) => "number",
        _ if is(&[TypeId::of::<Source>()]) => "source",
        _ if is(&[TypeId::of::<PathBuf>()]) => "path",
        _ => "text",
    };
    Some(Described {
        name: option.get_long().filter(|&name| name != "help")?.replace('-', "_"),
        help: option.get_help().map(ToString::to_string).unwrap_or_default(),
        heading: option.get_help_heading().unwrap_or_default().to_owned(),
        kind,
        choices: option.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect(),
        is_repeated: matches!(option.get_action(), ArgAction::Append),
        is_list: option.get_value_delimiter().is_some(),
        is_pair: option.get_num_args().is_some_and(|count| count.min_values() == 2),
    })
}
