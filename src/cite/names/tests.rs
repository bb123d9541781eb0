use super::*;

#[test]
fn a_name_starts_where_the_sentence_around_it_stops_and_ends_before_any_aside() {
    for (before, name, after) in [
        ("It is settled. See ", "Holt v. Marsh", ", "),
        ("It binds the United States. ", "Holt v. Marsh", ", "),
        ("the doctrine of ", "Bank of the United States v. Marsh", ", "),
        ("So held Justice Vale, ", "Holt v. Board of Education", ", "),
        ("as in ", "Chicago, B. & Q. R. Co. v. Marsh, Inc.", ", "),
        ("Vale, supra, and ", "Holt Loan and Trust Co. v. Marsh", ", "),
        ("by Congress and ", "Holt v. Marsh", ", "),
        ("in Kent v. Lyle and ", "Holt v. Marsh", ", "),
        ("(quoting ", "Missouri ex rel. Holt v. Marsh", ", "),
        ("In ", "Acme, Inc. v. One 1936 Ford Coach", ", "),
        ("ARGUMENT\n", "Holt *12 v.\nMarsh", ", "),
        ("It fails.\nStandard of Review\n", "Holt v. Marsh", ", "),
        ("under the Sherman Act. ", "Holt, Receiver, v. Marsh", ", "),
        ("is void. See ", "Amer. Sug. Ref. Co. v. Marsh", ", "),
        ("See ", "In re T.W.", ", "),
        ("Compare ", "Ex parte Holt", ", "),
        ("as in the ", "Civil Rights Cases", ", "),
        ("at sea; ", "The Marigold", ", "),
        ("read fairly: ", "Minister for Immigration and Ethnic Affairs v Tao Lin", " "),
        ("in ", "Secretary of State for the Home Department v Pell (No 2)", " "),
        ("as in ", "Re Harbour News and Media Ltd", " "),
        ("in ", "R (on the application of Pell (by her mother)) v Orme plc", " (“Pell”) "),
        ("see ", "R v Pell; Ex parte Orme", " "),
        ("See ", "Minister for Justice and Equality v. Pell", " "),
        ("See ", "Pell on behalf of the Orme People v Vale [No 2]", " "),
        ("See ", "Pell t/as Orme Plumbing v Vale and another appeal", " "),
        ("See ", "The “Marigold 5”", " "),
        ("in ", "Commissioner of Income Tax, Bombay v. Rao & Ors.", ", reported in "),
        ("titled as '", "Om Rao Vs. Das and others", "' - "),
        ("in ", "Union of India-vs.- Rao", " ["),
        ("See ", "Holt & Holt Shoes Ltd. (Re)", ", "),
        ("See ", "Canada (Attorney General) v. C. (R.)", " (1990), "),
        ("Le critère vient de l'arrêt ", "Roy c. Gagnard", ", "),
        ("in ", "Commission scolaire régionale de Chambly v. Procureur général du Québec", ", "),
        ("(see ", "Q. and Y. v. the United Kingdom (no. 2)", " [GC], 23 September 1994, § 55, "),
        ("So ", "Holt Marine, Inc. v. Orlay", ", 06-412, p. 3 (La. App. 3 Cir. 11/7/07), "),
    ] {
        let text = format!("{before}{name}{after}");
        let found = Name::before(&text, 0, text.len(), Jurisdiction::Uk).unwrap_or_else(|| panic!("{text}"));
        assert_eq!(&text[found.span], name);
        assert_ne!(found.style, NameStyle::Bare, "{name}");
    }
}

#[test]
fn a_court_or_the_same_case_is_no_name() {
    for text in ["See Same Case, ", "by the Court of Appeal ", "The District Court, ", "Holt v. Marsh was reversed in "]
    {
        assert_eq!(
            Name::before(text, 0, text.len(), Jurisdiction::Uk).filter(|name| name.style != NameStyle::Bare),
            None,
            "{text}"
        );
    }
}
