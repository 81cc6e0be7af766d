//! A JSON object, split into its fields in one pass and then read into a strict struct.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use smallvec::SmallVec;

use super::error::{Code, Error, Result};
use super::value::{Text, Value};

/// The fields that any request may have, whatever its command.
pub const ENVELOPE: [&str; 2] = ["cmd", "id"];

/// No struct has so many fields, so the first ones already hold an unknown or a repeated name.
const MOST_FIELDS: usize = 32;

type Field<'a> = (Cow<'a, str>, &'a RawValue);

/// The fields of an object, in order, with their values still as text.
#[derive(Default)]
pub struct Object<'a>(SmallVec<[Field<'a>; 6]>);

impl<'a> Object<'a> {
    /// Splits the text of one JSON object.
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        let mut object = Self::default();
        let mut parser = serde_json::Deserializer::from_str(text);
        de::Deserializer::deserialize_map(&mut parser, &mut object)?;
        parser.end().map(|()| object)
    }

    fn keeps(&self, name: &str) -> bool {
        self.0.len() < MOST_FIELDS || ENVELOPE.contains(&name) && self.names().all(|n| n != name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| &**name)
    }

    /// Reads the first field of that name, if there is one and it is not null.
    pub fn get<T: Deserialize<'a>>(&self, name: &str) -> Result<Option<T>> {
        match self.0.iter().find(|field| field.0 == name) {
            Some((_, value)) => {
                Option::deserialize(Value(value)).map_err(|error| error.about(name))
            }
            None => Ok(None),
        }
    }

    /// Reads every field outside the envelope. A passed limit is reported before any other fault.
    pub fn read<T: Deserialize<'a>>(&self) -> Result<T> {
        read(&self.0).map_err(|first| {
            let mut faults = self.0.chunks(1).filter_map(|field| read::<T>(field).err());
            faults.find(|fault| fault.code == Code::TooLarge).unwrap_or(first)
        })
    }
}

fn read<'a, T: Deserialize<'a>>(fields: &[Field<'a>]) -> Result<T> {
    T::deserialize(MapAccessDeserializer::new(Reader { fields: fields.iter(), current: None }))
}

/// Hands fields to a derived `Deserialize`, and names the field in any error.
struct Reader<'r, 'a> {
    fields: std::slice::Iter<'r, Field<'a>>,
    current: Option<&'r Field<'a>>,
}

impl<'a> MapAccess<'a> for Reader<'_, 'a> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.current = self.fields.find(|(name, _)| !matches!(&**name, "cmd" | "id"));
        self.current.map(|(name, _)| seed.deserialize(StrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value> {
        let (name, value) = self.current.expect("serde asks for a key before its value");
        seed.deserialize(Value(value)).map_err(|error| error.about(name))
    }
}

impl<'a> Visitor<'a> for &mut Object<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> std::result::Result<(), M::Error> {
        while let Some(Text(name)) = map.next_key()? {
            if self.keeps(&name) {
                self.0.push((name, map.next_value()?));
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
