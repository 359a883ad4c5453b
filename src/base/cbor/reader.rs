//! Reads serde's data from CBOR. Lists, maps and strings must have definite lengths.

use std::fmt::Display;

use minicbor::Decoder;
use minicbor::data::Type;
use serde::de::{self, DeserializeSeed, Deserializer, Error, Visitor};

/// Why some CBOR could not be read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
#[allow(clippy::box_collection, reason = "it must be one pointer")]
pub(crate) struct Misread(Box<String>);

type Result<T> = std::result::Result<T, Misread>;

impl Error for Misread {
    fn custom<T: Display>(message: T) -> Self {
        misread(&message)
    }
}

#[cold]
#[inline(never)]
fn misread(message: &dyn Display) -> Misread {
    Misread(Box::new(message.to_string()))
}

/// Reads one item after another.
pub(crate) struct Reader<'a>(Decoder<'a>);

/// Wraps methods of the decoder, so that each of its errors is converted in one place.
macro_rules! decoders {
    ($($name:ident: $kind:ty),*) => {$(
        #[inline(never)]
        fn $name(&mut self) -> Result<$kind> {
            self.0.$name().map_err(Misread::custom)
        }
    )*};
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Decoder::new(bytes))
    }

    /// The bytes that have yet to be read.
    pub fn rest(&self) -> &'a [u8] {
        &self.0.input()[self.0.position()..]
    }

    decoders!(bool: bool, char: char, f32: f32, f64: f64, str: &'a str, bytes: &'a [u8], skip: ());
    decoders!(u8: u8, u16: u16, u32: u32, u64: u64, i8: i8, i16: i16, i32: i32, i64: i64);
    decoders!(datatype: Type, array: Option<u64>, map: Option<u64>);

    /// Reads the head of a map or a list, and gives its length, which must be `wanted` if there is one.
    #[inline(never)]
    fn length(&mut self, is_map: bool, wanted: Option<usize>) -> Result<u64> {
        let position = self.0.position();
        let length = if is_map { self.map() } else { self.array() }?;
        let fits = |&length: &u64| wanted.is_none_or(|wanted| wanted as u64 == length);
        (length.filter(fits))
            .ok_or_else(|| misread(&format_args!("wrong length at position {position}")))
    }

    /// Reads the next item if it is null.
    #[inline(never)]
    fn takes_null(&mut self) -> bool {
        self.rest().first() == Some(&0xf6) && self.0.null().is_ok()
    }

    /// A variant that holds data is a map from its name to that data, and any other is its name.
    #[inline(never)]
    fn open_variant(&mut self) -> Result<()> {
        if self.datatype()? == Type::Map {
            self.length(true, Some(1))?;
        }
        Ok(())
    }
}

macro_rules! visits {
    ($($method:ident: $visit:ident($read:ident)),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            visitor.$visit(self.$read()?)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Reader<'de> {
    type Error = Misread;

    visits! {
        deserialize_bool: visit_bool(bool), deserialize_char: visit_char(char),
        deserialize_u8: visit_u8(u8), deserialize_u16: visit_u16(u16),
        deserialize_u32: visit_u32(u32), deserialize_u64: visit_u64(u64),
        deserialize_i8: visit_i8(i8), deserialize_i16: visit_i16(i16),
        deserialize_i32: visit_i32(i32), deserialize_i64: visit_i64(i64),
        deserialize_f32: visit_f32(f32), deserialize_f64: visit_f64(f64),
        deserialize_str: visit_borrowed_str(str), deserialize_string: visit_str(str),
        deserialize_bytes: visit_borrowed_bytes(bytes), deserialize_byte_buf: visit_bytes(bytes),
        deserialize_identifier: visit_borrowed_str(str)
    }

    /// Only a save's per-node arrays have several forms, which are bytes, a list or a map.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.datatype()? {
            Type::Array => self.deserialize_seq(visitor),
            Type::Map => self.deserialize_map(visitor),
            _ => self.deserialize_bytes(visitor),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.skip()?;
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.takes_null() {
            true => visitor.visit_none(),
            false => visitor.visit_some(self),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.length(false, Some(0))?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let left = self.length(false, None)?;
        visitor.visit_seq(Items { reader: self, left })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let left = self.length(false, Some(length))?;
        visitor.visit_seq(Items { reader: self, left })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let left = self.length(true, None)?;
        visitor.visit_map(Items { reader: self, left })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.open_variant()?;
        visitor.visit_enum(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The rest of a list or a map.
struct Items<'a, 'de> {
    reader: &'a mut Reader<'de>,
    left: u64,
}

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Misread;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let Some(left) = self.left.checked_sub(1) else {
            return Ok(None);
        };
        self.left = left;
        seed.deserialize(&mut *self.reader).map(Some)
    }

    fn size_hint(&self) -> Option<usize> {
        self.left.try_into().ok()
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, 'de> {
    type Error = Misread;

    fn next_key_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value> {
        seed.deserialize(&mut *self.reader)
    }
}

impl<'de> de::EnumAccess<'de> for &mut Reader<'de> {
    type Error = Misread;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<(T::Value, Self)> {
        Ok((seed.deserialize(&mut *self)?, self))
    }
}

impl<'de> de::VariantAccess<'de> for &mut Reader<'de> {
    type Error = Misread;

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }
}
