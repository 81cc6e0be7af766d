//! A JSON object, split into its fields in one pass and then read into a strict struct.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde_json::value::RawValue;
use smallvec::SmallVec;

use super::error::{Code, Error, Result};
use super::scalars::Id;
use super::value::{Text, Value};

/// The fields that any request may have, whatever its command.
pub const ENVELOPE: [&str; 2] = ["cmd", "id"];

/// No struct has so many fields, so the first ones already hold an unknown or a repeated name.
const MOST_FIELDS: usize = 32;

type Field<'a> = (Cow<'a, str>, &'a RawValue);

/// The fields of an object, in order, with their values still as text.
#[derive(Default)]
pub struct Object<'a> {
    cmd: Option<&'a RawValue>,
    id: Option<&'a RawValue>,
    /// A field of the envelope that was given twice.
    pub repeated: Option<&'static str>,
    others: SmallVec<[Field<'a>; 4]>,
}

impl<'a> Object<'a> {
    /// Splits the text of one JSON object.
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        let mut object = Self::default();
        let mut parser = serde_json::Deserializer::from_str(text);
        de::Deserializer::deserialize_map(&mut parser, &mut object)?;
        parser.end().map(|()| object)
    }

    fn add(&mut self, name: Cow<'a, str>, value: &'a RawValue) {
        match &*name {
            "cmd" if self.cmd.is_some() => self.repeated = Some("cmd"),
            "cmd" => self.cmd = Some(value),
            "id" if self.id.is_some() => self.repeated = Some("id"),
            "id" => self.id = Some(value),
            _ if self.others.len() < MOST_FIELDS => self.others.push((name, value)),
            _ => {}
        }
    }

    pub fn cmd(&self) -> Result<Option<Cow<'a, str>>> {
        Ok(read_one("cmd", self.cmd)?.map(|Text(name)| name))
    }

    pub fn id(&self) -> Result<Option<Id>> {
        read_one("id", self.id)
    }

    /// The names outside the envelope.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.others.iter().map(|(name, _)| &**name)
    }

    /// Reads the first field of that name, if there is one and it is not null.
    pub fn get<T: Deserialize<'a>>(&self, name: &str) -> Result<Option<T>> {
        read_one(name, self.others.iter().find(|field| field.0 == name).map(|field| field.1))
    }

    /// Reads every field outside the envelope. A passed limit is reported before any other fault.
    pub fn read<T: Deserialize<'a>>(&self) -> Result<T> {
        read(&self.others).map_err(|first| {
            let mut faults = self.others.chunks(1).filter_map(|field| read::<T>(field).err());
            faults.find(|fault| fault.code == Code::TooLarge).unwrap_or(first)
        })
    }
}

fn read_one<'a, T: Deserialize<'a>>(name: &str, value: Option<&'a RawValue>) -> Result<Option<T>> {
    value.map_or(Ok(None), |value| {
        Option::deserialize(Value(value)).map_err(|error| error.about(name))
    })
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
        self.current = self.fields.next();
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
            self.add(name, map.next_value()?);
        }
        Ok(())
    }
}
