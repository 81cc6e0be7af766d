//! This module turns a line into a request. It splits the line into fields in bounded memory, reads
//! them into the command's struct, and checks which fields may go together.

use std::borrow::Cow;
use std::fmt;

use schemars::Schema;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};
use smallvec::SmallVec;

use super::error::{Code, Error, Result, bad_field};
use super::values::{Fault, Id, Text, Value, advice, nearest, text};
use crate::formats::text::{excerpt, quote};

/// No valid request has this many fields, so the first ones must already include an unknown or
/// repeated name.
const MAX_FIELDS: usize = 32;

/// The fields of a request that are not null, in order, with their values still as text.
#[derive(Default)]
pub struct Fields<'a> {
    cmd: Option<&'a RawValue>,
    id: Option<&'a RawValue>,
    /// This names `cmd` or `id` if that field was given twice.
    repeated: Option<&'static str>,
    others: SmallVec<[(Cow<'a, str>, &'a RawValue); 4]>,
}

impl<'a> Fields<'a> {
    /// Splits a request line into its fields.
    pub fn parse(line: &'a [u8]) -> Result<Self> {
        let reason = match str::from_utf8(line) {
            Ok(text) if text.trim_ascii_start().starts_with('{') => match Self::split(text) {
                Ok(fields) => return Ok(fields),
                Err(error) => format!("is not valid JSON: {error}").replace(" line 1 ", " "),
            },
            Ok(text) => {
                format!("is {}: send a JSON object such as {{\"cmd\":\"hello\"}}", quote(text))
            }
            Err(error) => format!("is not UTF-8 at byte {}", error.valid_up_to() + 1),
        };
        let advice = if line.contains(&0) { ". If it is UTF-16, send UTF-8" } else { "" };
        Err(Code::BadJson.because(format!("the line {reason}{advice}")))
    }

    fn split(object: &'a str) -> serde_json::Result<Self> {
        let mut fields = Self::default();
        let mut parser = serde_json::Deserializer::from_str(object);
        parser.deserialize_map(&mut fields)?;
        parser.end().map(|()| fields)
    }

    fn add(&mut self, name: Cow<'a, str>, value: &'a RawValue) {
        match &*name {
            _ if value.get() == "null" => {}
            "cmd" if self.cmd.is_some() => self.repeated = Some("cmd"),
            "cmd" => self.cmd = Some(value),
            "id" if self.id.is_some() => self.repeated = Some("id"),
            "id" => self.id = Some(value),
            _ if self.others.len() < MAX_FIELDS => self.others.push((name, value)),
            _ => {}
        }
    }

    pub fn cmd(&self) -> Result<Cow<'a, str>> {
        let cmd = self.cmd.ok_or_else(|| self.missing_cmd())?;
        text(cmd).map_err(|fault| fault.in_field("cmd"))
    }

    fn missing_cmd(&self) -> Error {
        let is_typo = |&name: &&str| nearest(name, &["cmd", "command"]).is_some();
        let advice = match self.names().find(is_typo) {
            Some(name) => format!("did you mean \"cmd\" for {}?", quote(name)),
            None => "name a command, as in {\"cmd\":\"hello\"}".into(),
        };
        bad_field("cmd", format!("the field \"cmd\" is missing: {advice}"))
    }

    pub fn id(&self) -> Result<Option<Id>> {
        self.id.map(Id::read).transpose().map_err(|fault| fault.in_field("id"))
    }

    /// Refuses a second `cmd` or `id`, and an `id` that is not valid.
    pub fn check_envelope(&self) -> Result<()> {
        self.repeated.map_or_else(|| self.id().map(drop), |field| Err(repeated(field)))
    }

    /// Returns the names other than `cmd` and `id`.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.others.iter().map(|(name, _)| &**name)
    }

    fn has(&self, field: &str) -> bool {
        self.names().any(|name| name == field)
    }

    /// Calls `take` with each field except `cmd` and `id`. It returns a `too_large` error if there
    /// is one, and otherwise the first error.
    pub fn each(&self, mut take: impl FnMut(&str, &RawValue) -> Result<()>) -> Result<()> {
        let mut outcome = Ok(());
        for (name, json) in &self.others {
            match take(name, json) {
                Err(error) if error.code == Code::TooLarge => return Err(error),
                taken => outcome = outcome.and(taken),
            }
        }
        outcome
    }
}

impl<'a> Visitor<'a> for &mut Fields<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> std::result::Result<(), M::Error> {
        while let Some(Text(name)) = map.next_key()? {
            self.add(name, map.next_value()?);
        }
        Ok(())
    }
}

/// Reads a field's value into its place in a request, which must still be empty.
pub fn fill<T: Value>(slot: &mut Option<T>, field: &str, json: &RawValue) -> Result<()> {
    let value = T::read(json);
    if slot.is_some() && !matches!(value, Err(Fault::PastLimit { .. })) {
        return Err(repeated(field));
    }
    *slot = Some(value.map_err(|fault| fault.in_field(field))?);
    Ok(())
}

/// Unwraps a field's slot after all fields are read. Only an optional field may be absent.
pub fn filled<T: Value>(slot: Option<T>, field: &str) -> Result<T> {
    let missing = || bad_field(field, format!("the field \"{field}\" is missing"));
    slot.or_else(T::absent).ok_or_else(missing)
}

pub fn unknown(field: &str, valid: &[&str]) -> Error {
    let advice = advice(field, &[valid, &["cmd", "id"]].concat());
    bad_field(&excerpt(field, 64), format!("unknown field {}: {advice}", quote(field)))
}

fn repeated(field: &str) -> Error {
    bad_field(field, format!("the field \"{field}\" is given twice: send it once"))
}

/// Declares a request: a strict struct of [`Value`]s, with its schema and its `read`. The lists of
/// [`Rule`]s after `where` bind both. With `on game`, the struct also takes the name of a game.
macro_rules! request {
    (pub struct $name:ident on game $(where $rules:tt)? { $($fields:tt)* }) => {
        $crate::protocol::request::request! {
            pub struct $name $(where $rules)? {
                /// The game's name. The default is the empty string.
                game: Option<$crate::protocol::values::Name>,
                $($fields)*
            }
        }

        impl $name {
            #[allow(dead_code, reason = "a command that holds no game still accepts the name")]
            fn game(&self) -> &str {
                self.game.as_ref().map_or("", |name| &name.0)
            }
        }
    };
    (
        pub struct $name:ident $(where [$($rules:expr),+])? {
            $($(#[$attribute:meta])* $field:ident: $type:ty,)*
        }
    ) => {
        #[derive(schemars::JsonSchema)]
        #[schemars(deny_unknown_fields, transform = Self::describe_rules)]
        pub struct $name {
            $($(#[$attribute])* $field: $type,)*
        }

        const _: () = {
            use $crate::protocol::request::*;

            const RULES: &[&[Rule]] = &[$($($rules),+)?];

            impl $name {
                pub fn read(fields: &Fields) -> $crate::protocol::error::Result<Self> {
                    $(let mut $field = None;)*
                    fields.each(|name, _json| match name {
                        $(stringify!($field) => fill(&mut $field, name, _json),)*
                        _ => Err(unknown(name, &[$(stringify!($field)),*])),
                    })?;
                    let request = Self { $($field: filled($field, stringify!($field))?,)* };
                    RULES.iter().copied().flatten().try_for_each(|rule| rule.check(fields))?;
                    Ok(request)
                }

                fn describe_rules(schema: &mut schemars::Schema) {
                    Rule::describe(&RULES.concat(), schema);
                }
            }
        };
    };
}
pub(super) use request;

type Names = &'static [&'static str];

/// Which of a request's fields go together. The engine's check and the schema both come from it.
#[derive(Clone, Copy)]
pub enum Rule {
    /// The field cannot be combined with any of the others.
    Excludes(&'static str, Names),
    /// The field needs at least one of the others.
    OnlyWith(&'static str, Names),
    /// `field` can be combined with `other` only if `without` is given too.
    ExcludesWithout { field: &'static str, other: &'static str, without: &'static str },
    /// `field` requires `other`, unless one of the fields in `unless` is given.
    Needs { field: &'static str, other: &'static str, unless: Names, why: &'static str },
    /// The fields come all together or not at all.
    Together(Names),
    /// The function gives a schema of contradictory values. The handler refuses those itself.
    Values(fn() -> Json),
}

impl Rule {
    pub fn check(self, fields: &Fields) -> Result<()> {
        let has = |field: &&str| fields.has(field);
        let broken = match self {
            Self::Excludes(field, others) if has(&field) => {
                others.iter().copied().find(has).map(|other| {
                    (other, format!("{other} cannot go with {field}: send one or the other"))
                })
            }
            Self::OnlyWith(field, others) if has(&field) && !others.iter().any(has) => {
                Some((field, format!("{field} goes only with {}", others.join(" or "))))
            }
            Self::ExcludesWithout { field, other, without } if has(&field) && !has(&without) => {
                let message = format!("{other} cannot go with {field} unless {without} is given");
                has(&other).then_some((other, message))
            }
            Self::Needs { field, other, unless, why }
                if has(&field) && !has(&other) && !unless.iter().any(has) =>
            {
                Some((other, format!("{other} is missing: {why}")))
            }
            Self::Together(all @ [first @ .., last]) if all.iter().any(has) => {
                all.iter().copied().find(|field| !has(field)).map(|missing| {
                    let first = first.join(", ");
                    (missing, format!("{missing} is missing: give all of {first} and {last}"))
                })
            }
            _ => None,
        };
        broken.map_or(Ok(()), |(field, message)| Err(bad_field(field, message)))
    }

    /// Makes a request's schema forbid whatever breaks one of the rules.
    pub fn describe(rules: &[Self], schema: &mut Schema) {
        if !rules.is_empty() {
            let breaches: Vec<_> = rules.iter().map(|rule| rule.breach()).collect();
            schema.insert("not".into(), json!({ "anyOf": breaches }));
        }
    }

    /// Returns a schema of the requests that break this rule.
    fn breach(self) -> Json {
        let not_null = json!({ "not": { "type": "null" } });
        let one = |field: &str| json!({ "required": [field], "properties": { field: not_null } });
        let each = |fields: Names| fields.iter().copied().map(one).collect::<Vec<_>>();
        let any = |fields| json!({ "anyOf": each(fields) });
        let all = |fields| json!({ "allOf": each(fields) });
        let (given, and) = match self {
            Self::Excludes(field, others) => (one(field), any(others)),
            Self::OnlyWith(field, others) => (one(field), json!({ "not": any(others) })),
            Self::ExcludesWithout { field, other, without } => {
                (json!({ "allOf": [one(field), one(other)] }), json!({ "not": one(without) }))
            }
            Self::Needs { field, other, unless, .. } => (
                one(field),
                json!({ "not": { "anyOf": ([vec![one(other)], each(unless)].concat()) } }),
            ),
            Self::Together(fields) => (any(fields), json!({ "not": all(fields) })),
            Self::Values(breach) => return breach(),
        };
        json!({ "allOf": [given, and] })
    }
}
