//! Finds the citations in a passage: `cargo run --example find_citations`.

use lexgraph::cite::{self, Header};

fn main() {
    let text = "Swift v. Tyson, 16 Pet. 1 (1842), fell in Erie R. Co. v. Tompkins, 304 U. S. 64, 58 S. Ct. 817 (1938). \
        There is no general federal common law. Id., at 78. Nothing in Swift survives that.";
    let mentions = cite::find(text, &Header::default());
    for mention in &mentions {
        let full = mention.antecedent.map_or(mention, |earlier| &mentions[earlier]);
        if let Some(citation) = full.citations.first() {
            println!("{:<5} {:<12} {}", mention.form.as_str(), citation.as_str(), &text[mention.span.clone()]);
        }
    }
}
