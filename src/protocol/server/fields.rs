//! A request, split into its fields in bounded memory and then read into its command's struct.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::value::MapDeserializer;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use smallvec::SmallVec;

use super::error_messages::{explain, value_error};
use crate::protocol::error::{Code, Result};
use crate::protocol::messages::scalars::{Id, Text};

/// No struct has so many fields, so the first ones already hold an unknown or a repeated name.
const MOST_FIELDS: usize = 32;

type Field<'a> = (Cow<'a, str>, &'a RawValue);

/// The fields of a request that are not null, in order, with their values still as text.
#[derive(Default)]
pub struct Fields<'a> {
    cmd: Option<&'a RawValue>,
    id: Option<&'a RawValue>,
    /// `cmd` or `id`, if it was given twice.
    pub repeated: Option<&'static str>,
    others: SmallVec<[Field<'a>; 4]>,
}

impl<'a> Fields<'a> {
    /// Splits the text of one JSON object.
    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        let mut fields = Self::default();
        let mut parser = serde_json::Deserializer::from_str(text);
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

    /// The names other than `cmd` and `id`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.others.iter().map(|(name, _)| &**name)
    }

    /// Reads all but `cmd` and `id`. A passed limit is reported before any other error.
    pub fn read<T: Deserialize<'a>>(&self) -> Result<T> {
        read(&self.others).map_err(|first| {
            let mut errors = self.others.chunks(1).filter_map(|field| read::<T>(field).err());
            errors.find(|error| error.code == Code::TooLarge).unwrap_or(first)
        })
    }
}

fn read_one<'a, T: Deserialize<'a>>(name: &str, value: Option<&'a RawValue>) -> Result<Option<T>> {
    value
        .map(|value| T::deserialize(value).map_err(|error| value_error(name, value, &error)))
        .transpose()
}

fn read<'a, T: Deserialize<'a>>(fields: &[Field<'a>]) -> Result<T> {
    let mut latest = ("", RawValue::NULL);
    let entries = fields.iter().map(|(name, value)| (&**name, *value));
    let read = T::deserialize(MapDeserializer::new(entries.inspect(|&entry| latest = entry)));
    read.map_err(|error| explain(latest, &error))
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
