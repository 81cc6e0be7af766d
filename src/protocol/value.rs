//! One field's value, read by serde_json and offered to serde so that faults come back as refusals.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::value::{CowStrDeserializer, SeqDeserializer};
use serde::de::{self, Deserializer, IgnoredAny, IntoDeserializer, SeqAccess, Unexpected, Visitor};
use serde_json::value::RawValue;

use super::error::{Error, Result};
use crate::board::MAX_SIDE;

/// A string that is borrowed from the input unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The text of one well-formed JSON value.
pub struct Value<'a>(pub &'a RawValue);

impl<'a> Value<'a> {
    fn first_byte(&self) -> u8 {
        self.0.get().as_bytes()[0]
    }

    fn parser(&self) -> serde_json::Deserializer<serde_json::de::StrRead<'a>> {
        serde_json::Deserializer::from_str(self.0.get())
    }

    fn text(&self) -> Result<Cow<'a, str>> {
        let quoted = self.0.get();
        if quoted.bytes().all(|byte| byte != b'\\') {
            return Ok(Cow::Borrowed(&quoted[1..quoted.len() - 1]));
        }
        let text = serde_json::from_str(quoted).map(|Text(text)| text);
        text.map_err(|_| de::Error::custom("holds half of a surrogate pair: send whole characters"))
    }

    /// A number too large for a float is infinite, and so past any limit.
    fn number(&self) -> f64 {
        let digits = self.0.get();
        digits.parse::<u32>().map_or_else(|_| digits.parse().unwrap_or(f64::NAN), f64::from)
    }
}

impl<'a> Deserializer<'a> for Value<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.first_byte() {
            b'n' => visitor.visit_unit(),
            b't' | b'f' => visitor.visit_bool(self.first_byte() == b't'),
            b'"' => match self.text()? {
                Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
                Cow::Owned(text) => visitor.visit_string(text),
            },
            b'[' => {
                let items =
                    self.parser().deserialize_seq(Items).map_err(<Error as de::Error>::custom)?;
                visitor.visit_seq(SeqDeserializer::new(items.into_iter()))
            }
            b'{' => Err(de::Error::invalid_type(Unexpected::Map, &visitor)),
            _ => visitor.visit_f64(self.number()),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.first_byte() == b'n' { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _name: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.first_byte() {
            b'"' => visitor.visit_enum(CowStrDeserializer::new(self.text()?)),
            _ => self.deserialize_any(OneOf(variants)).map(|never| match never {}),
        }
    }

    /// This is how serde_json's `RawValue` asks for its text.
    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        self.parser().deserialize_newtype_struct(name, visitor).map_err(de::Error::custom)
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'a> IntoDeserializer<'a, Error> for Value<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Takes an array's items. Every array in a request is a board's rows, so it keeps only as many as
/// show that there are too many.
struct Items;

impl<'a> Visitor<'a> for Items {
    type Value = Vec<Value<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut seq: S) -> std::result::Result<Self::Value, S::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element()? {
            items.push(Value(item));
            if items.len() > MAX_SIDE {
                return IgnoredAny.visit_seq(seq).map(|_| items);
            }
        }
        Ok(items)
    }
}

/// Refuses any value, and says which strings would do.
struct OneOf(&'static [&'static str]);

impl Visitor<'_> for OneOf {
    type Value = std::convert::Infallible;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "one of the strings {}", self.0.join(", "))
    }
}
