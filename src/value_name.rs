//! What a choice is called on the command line, which is also its name in tables.

use clap::ValueEnum;

pub(crate) fn value_name(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
