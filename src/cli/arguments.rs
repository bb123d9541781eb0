//! The arguments of the program.

use clap::CommandFactory;

use super::flags;
use crate::job::Command;

/// Graph analytics for legal citation and term networks
#[derive(Debug, clap::Parser)]
#[command(name = "lexgraph", version, after_help = "Start with:\n  lexgraph report opinions/ -o out/")]
pub struct Arguments {
    #[command(subcommand)]
    pub action: Action,
    /// The number of threads; results do not depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Running")]
    pub threads: Option<usize>,
    /// Decides every random choice
    #[arg(long, global = true, value_name = "N", default_value_t = 0, help_heading = "Running")]
    pub seed: u64,
}

#[derive(Debug, clap::Subcommand)]
pub enum Action {
    #[command(flatten)]
    Run(Box<Command>),
    /// Print a script that makes a shell complete commands and options
    #[command(after_help = "Example:\n  lexgraph completions bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// A message of the library, with its options spelt as flags, and the user's `own` words left alone.
pub(super) fn with_flag_names(message: &str, own: &[String]) -> String {
    let program = std::cell::LazyCell::new(Arguments::command);
    flags::spelt(message, own, |name| flags::has_flag(&program, name))
}
