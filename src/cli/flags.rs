//! Spells the options that messages and help name as flags.

use std::any::TypeId;

use clap::builder::{PathBufValueParser, TypedValueParser, ValueParser, ValueParserFactory};
use clap::{Arg, Command, ValueHint};

use crate::read::Source;

impl ValueParserFactory for Source {
    type Parser = ValueParser;

    fn value_parser() -> ValueParser {
        PathBufValueParser::new().map(Self::Path).into()
    }
}

/// `text` with each option in backticks as its flag: `` `min_shared=2` `` becomes `--min-shared 2`.
///
/// What is in double quotes is the user's, and stays as it is. So do the user's `own` words, such as paths.
pub(super) fn spelt(text: &str, own: &[String], is_flag: impl Fn(&str) -> bool) -> String {
    // No text holds this noncharacter, so it can stand for the user's backticks.
    const HIDDEN: &str = "\u{ffff}";
    let quoted = text.split_inclusive('"').skip(1).step_by(2).filter(|part| part.ends_with('"'));
    let own = quoted.chain(own.iter().map(String::as_str)).filter(|word| word.matches('`').count() > 1);
    let text = own.fold(text.to_owned(), |text, word| text.replace(word, &word.replace('`', HIDDEN)));
    let (mut spelt, mut rest) = (String::new(), &*text);
    while let Some((before, after)) = rest.split_once('`') {
        spelt += before;
        let option = after.split_once('`').map(|(option, rest)| (option.split_once('=').unwrap_or((option, "")), rest));
        match option
            .map(|((name, value), rest)| (name.replace('_', "-"), value, rest))
            .filter(|(name, ..)| is_flag(name))
        {
            Some((name, value, after)) => {
                spelt += &if name == "output" { "-o".into() } else { format!("--{name}") };
                spelt.extend([" ", value].into_iter().filter(|_| !value.is_empty()));
                rest = after;
            }
            None => {
                spelt.push('`');
                rest = after;
            }
        }
    }
    (spelt + rest).replace(HIDDEN, "`")
}

/// Whether the program or any of its commands has this flag.
pub(super) fn has_flag(program: &Command, name: &str) -> bool {
    program
        .get_subcommands()
        .chain([program])
        .flat_map(Command::get_arguments)
        .any(|option| option.get_long() == Some(name))
}

/// The program with flags in its help, and with files offered where a shell completes a source.
pub(super) fn for_a_shell(program: Command) -> Command {
    let rewrite_option = |option: Arg| {
        let help = option.get_help().map(|help| spelt(&help.to_string(), &[], |_| true));
        let is_source = option.get_value_parser().type_id() == TypeId::of::<Source>();
        let option = if is_source { option.value_hint(ValueHint::AnyPath) } else { option };
        help.into_iter().fold(option, Arg::help)
    };
    program.mut_subcommands(|command| command.mut_args(rewrite_option))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_options_become_flags() {
        let spelt = |text| {
            super::spelt(text, &["a `output`.txt".into()], |name| ["min-shared", "columns", "output"].contains(&name))
        };
        assert_eq!(
            spelt("a`b.txt: lower `min_shared`, or use `columns=text=body`"),
            "a`b.txt: lower --min-shared, or use --columns text=body"
        );
        assert_eq!(spelt("`add` needs `output=FILE`"), "`add` needs -o FILE");
        assert_eq!(spelt("a `output`.txt: no \"`columns`\"; use `output`"), "a `output`.txt: no \"`columns`\"; use -o");
    }
}
