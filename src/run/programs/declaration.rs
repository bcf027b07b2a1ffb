//! The parameters that a program declares.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::model::text::excerpt;
use crate::params::Param;

/// Wider ranges would overflow a slider's or a tuner's arithmetic.
pub const LARGEST_PARAMETER: f64 = 1e15;

const MOST_PARAMETERS: usize = 64;

#[derive(Deserialize)]
pub struct Declaration {
    name: String,
    default: Json,
    min: Option<serde_json::Number>,
    max: Option<serde_json::Number>,
    options: Option<Vec<String>>,
    #[serde(default)]
    help: String,
}

/// Checks what a program declared. `taken` are the parameters that every program has.
pub fn params(declarations: &[Declaration], taken: &[Param]) -> Result<Vec<Param>, String> {
    if declarations.len() > MOST_PARAMETERS {
        return Err(format!(
            "an external agent may declare {MOST_PARAMETERS} parameters at most"
        ));
    }
    let names = declarations
        .iter()
        .map(|declared| &declared.name)
        .chain(taken.iter().map(|param| &param.name));
    if let Some(name) = names.map(|name| name.to_lowercase()).duplicates().next() {
        return Err(format!("the parameter name `{}` is taken", excerpt(&name)));
    }
    let error = |declared: &Declaration| {
        format!(
            "the parameter `{}` needs a name of letters, digits and `_`, and a `default` that is \
             true or false, one of its `options`, or a number from its `min` to its `max`",
            excerpt(&declared.name)
        )
    };
    declarations
        .iter()
        .map(|declared| declared.param().ok_or_else(|| error(declared)))
        .collect()
}

impl Declaration {
    fn param(&self) -> Option<Param> {
        let Self { name, help, .. } = self;
        let is_word = !name.is_empty()
            && name
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let param = match &self.default {
            Json::Bool(on) => Param::switch(name, *on, help),
            Json::String(option) => {
                let options = self.options.as_ref()?.iter().map(String::as_str);
                Param::choice(name, option, &options.collect_vec(), help)
            }
            Json::Number(number) => {
                let min = self.min.as_ref()?;
                let max = self.max.as_ref()?;
                let least = min.as_f64().filter(|min| *min >= -LARGEST_PARAMETER)?;
                let most = max.as_f64().filter(|max| *max <= LARGEST_PARAMETER)?;
                match (number.as_i64(), min.as_i64(), max.as_i64()) {
                    (Some(default), Some(min), Some(max)) => {
                        Param::integer(name, default, min..=max, help)
                    }
                    _ => Param::number(name, number.as_f64()?, least..=most, help),
                }
            }
            _ => return None,
        };
        (is_word && param.parse(&param.default.to_string()).is_ok()).then_some(param)
    }
}
