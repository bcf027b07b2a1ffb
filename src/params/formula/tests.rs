use super::*;

pub static LANGUAGE: Language = Language::new(&[
    Feature::new("dots", &[], ""),
    Feature::new("Fear", &["k"], ""),
])
.with_presets(&[Preset::new("greedy", "pull * dots where pull = 3", "")]);

fn measure(feature: usize, arguments: &[f64]) -> f64 {
    if feature == 0 {
        7.0
    } else {
        arguments[0] * 100.0
    }
}

fn value(text: &str) -> Result<f64, Undefined> {
    Formula::compile(text, &LANGUAGE).unwrap().evaluate(measure)
}

fn error(text: &str) -> String {
    Formula::compile(text, &LANGUAGE).unwrap_err().to_string()
}

#[test]
fn the_text_follows_the_weights_that_were_changed() {
    let text = "a * dots + b + c WHERE a = 1.50, b = - 2; c=3e1";
    let mut formula = Formula::compile(text, &LANGUAGE).unwrap();
    assert_eq!(formula.text_with_weights(), text);
    formula.set_weight("b", 0.25);
    formula.set_weight("c", -4.0);
    assert_eq!(
        formula.text_with_weights(),
        "a * dots + b + c WHERE a = 1.50, b = 0.25; c=-4"
    );
}

#[test]
fn arithmetic_has_the_usual_precedence() {
    for (text, expected) in [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("10 - 3 - 2", 5.0),
        ("-(1 + 2) * --2", -6.0),
        ("floor(dots / 2) + abs(-1) + min(5, 2, 3) + max(1, 4)", 10.0),
        ("if(dots <= 3 + 4, 1, 2) + (dots != 7) + (dots > 6)", 2.0),
        ("a * DOTS + fear(k)\r\nwhere a = -2, k = .5", 36.0),
        ("2 × dots − 1", 13.0),
    ] {
        assert_eq!(value(text), Ok(expected), "{text}");
    }
}

#[test]
fn a_division_by_zero_is_reported_only_on_the_branch_taken() {
    assert_eq!(value("1 / (dots - 7)"), Err(Undefined::DivisionByZero));
    assert_eq!(value("if(dots == 7, 0, 1 / (dots - 7))"), Ok(0.0));
    assert_eq!(value("1e300 * 1e300"), Err(Undefined::Overflow));
}

#[test]
fn only_the_features_used_are_measured_and_each_once() {
    let mut asked = Vec::new();
    let formula = Formula::compile("if(dots > 0, dots + dots, fear(1))", &LANGUAGE).unwrap();
    let result = formula.evaluate(|feature, _| {
        asked.push(feature);
        1.0
    });
    assert_eq!((result, asked), (Ok(2.0), vec![0]));
}

#[test]
fn terms_follow_the_branch_taken_and_keep_their_signs() {
    let formula =
        Formula::compile("if(dots > 0, 2 * (dots + 1) - fear(1), 0) + 3", &LANGUAGE).unwrap();
    let expected = [("2 * (dots + 1)", 16.0), ("fear(1)", -100.0), ("3", 3.0)];
    assert_eq!(
        formula.terms(measure).unwrap(),
        expected.map(|(text, value)| (text.to_owned(), value))
    );
}

#[test]
fn mistakes_are_placed_and_explained() {
    for (text, expected) in [
        (
            "1 + dost",
            "column 5: unknown name `dost`; did you mean `dots`?",
        ),
        (
            "dots +",
            "column 7: expected a number, a feature or `(` here",
        ),
        (
            "5 dots",
            "column 3: expected the end of the formula or an operator",
        ),
        ("(dots", "`)`"),
        ("fear", "write `Fear(k)`"),
        ("dots where dots = 1", "column 12: the name `dots` is taken"),
        ("gredy", "did you mean `greedy`"),
        ("", "column 1: expected a number"),
    ] {
        assert!(error(text).contains(expected), "{text}: {}", error(text));
    }
}

#[test]
fn the_limits_hold_just_inside_and_refuse_outside() {
    let nested = |depth| format!("{}1{}", "abs(".repeat(depth), ")".repeat(depth));
    assert_eq!(value(&nested(32)), Ok(1.0));
    assert!(error(&nested(33)).contains("32 levels"));
    assert!(error(&"abs(".repeat(32)).contains("expected"));
    assert_eq!(value(&format!("{}11", "1+".repeat(999))), Ok(1010.0));
    assert!(error(&"1+".repeat(100_000)).contains("2000 characters"));
}

#[test]
fn a_name_before_a_colon_labels_a_formula_and_leaves_its_value_alone() {
    let named = Formula::compile("dot-eater 2: a * dots where a = 3", &LANGUAGE).unwrap();
    assert_eq!(named.name(), Some("dot-eater 2"));
    assert_eq!(named.evaluate(|_, _| 2.0), Ok(6.0));
    assert_eq!(Formula::compile(named.label(), &LANGUAGE).unwrap(), named);
    assert_eq!(Formula::compile("dots", &LANGUAGE).unwrap().name(), None);
    assert!(Formula::compile("only a name:", &LANGUAGE).is_err());
}

#[test]
fn a_term_is_added_before_the_weights() {
    for (text, longer) in [
        ("a", "a + t"),
        ("k * a WHERE k = 1", "k * a + t WHERE k = 1"),
        ("k * a where\nk = 1", "k * a + t where\nk = 1"),
        ("anywhere × (a", "anywhere × (a + t"),
    ] {
        assert_eq!(super::with_term(text, "t"), longer);
    }
}
