//! Writes serde's data as CBOR, a piece at a time, and without allocating.

use std::fmt::Display;

use serde::ser::{self, Serialize, Serializer};

/// Pieces of under this many bytes are gathered, and handed on together.
const BATCH: usize = 1024;

// The first byte of each kind of item, before a number is added to it.
const UNSIGNED: u8 = 0x00;
const NEGATIVE: u8 = 0x20;
const BYTES: u8 = 0x40;
const TEXT: u8 = 0x60;
const LIST: u8 = 0x80;
const MAP: u8 = 0xa0;
const FALSE: u8 = 0xf4;
const NULL: u8 = 0xf6;
const FLOAT: u8 = 0xfa;
const DOUBLE: u8 = 0xfb;

/// Hands `write` the CBOR for `item`, a piece at a time.
pub(crate) fn write(item: &impl Serialize, write: &mut dyn FnMut(&[u8])) {
    let (batch, used) = ([0; BATCH], 0);
    let mut writer = Writer { batch, used, write };
    let Ok(()) = item.serialize(&mut writer);
    writer.flush_with(&[]);
}

/// The error of a writer that cannot fail.
#[derive(Debug, thiserror::Error)]
enum Never {}

type Result<T = ()> = std::result::Result<T, Never>;

impl ser::Error for Never {
    fn custom<T: Display>(message: T) -> Self {
        unreachable!("every record and call has a form in CBOR, but {message}")
    }
}

/// Every destination shares this one type, so that the code for each record is compiled once.
struct Writer<'a> {
    batch: [u8; BATCH],
    used: usize,
    write: &'a mut dyn FnMut(&[u8]),
}

impl Writer<'_> {
    #[inline(never)]
    fn flush_with(&mut self, bytes: &[u8]) {
        (self.write)(&self.batch[..std::mem::take(&mut self.used)]);
        (self.write)(bytes);
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) {
        match self.batch.get_mut(self.used..self.used + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.used += bytes.len();
            }
            None => self.flush_with(bytes),
        }
    }

    #[inline(always)]
    fn put_after(&mut self, first: u8, bytes: &[u8]) {
        self.put(&[first]);
        self.put(bytes);
    }

    /// Begins an item with its kind and a number, in as few bytes as hold that.
    #[inline(never)]
    fn head(&mut self, kind: u8, number: u64) {
        match number {
            0..24 => self.put(&[kind + number as u8]),
            24..=0xff => self.put(&[kind + 24, number as u8]),
            0x100..=0xffff => self.put_after(kind + 25, &(number as u16).to_be_bytes()),
            0x1_0000..=0xffff_ffff => self.put_after(kind + 26, &(number as u32).to_be_bytes()),
            _ => self.put_after(kind + 27, &number.to_be_bytes()),
        }
    }

    #[inline(never)]
    fn string(&mut self, kind: u8, bytes: &[u8]) {
        self.head(kind, bytes.len() as u64);
        self.put(bytes);
    }

    fn open(&mut self, kind: u8, length: Option<usize>) -> Result<&mut Self> {
        let length = length.expect("every list and map of a record knows its length");
        self.head(kind, length as u64);
        Ok(self)
    }

    /// A variant that holds data is a map from its name to that data.
    #[inline(never)]
    fn variant(&mut self, name: &str) -> &mut Self {
        self.head(MAP, 1);
        self.string(TEXT, name.as_bytes());
        self
    }
}

macro_rules! widened {
    ($($method:ident($kind:ty) as $wide:ident),*) => {$(
        fn $method(self, value: $kind) -> Result {
            self.$wide(value.into())
        }
    )*};
}

impl Serializer for &mut Writer<'_> {
    type Ok = ();
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    widened! {
        serialize_u8(u8) as serialize_u64, serialize_u16(u16) as serialize_u64,
        serialize_u32(u32) as serialize_u64, serialize_char(char) as serialize_u64,
        serialize_i8(i8) as serialize_i64, serialize_i16(i16) as serialize_i64,
        serialize_i32(i32) as serialize_i64
    }

    fn serialize_u64(self, value: u64) -> Result {
        self.head(UNSIGNED, value);
        Ok(())
    }

    fn serialize_i64(self, value: i64) -> Result {
        match u64::try_from(value) {
            Ok(value) => self.head(UNSIGNED, value),
            Err(_) => self.head(NEGATIVE, !value as u64),
        }
        Ok(())
    }

    #[inline(never)]
    fn serialize_bool(self, value: bool) -> Result {
        self.put(&[FALSE + u8::from(value)]);
        Ok(())
    }

    #[inline(never)]
    fn serialize_f32(self, value: f32) -> Result {
        self.put_after(FLOAT, &value.to_be_bytes());
        Ok(())
    }

    #[inline(never)]
    fn serialize_f64(self, value: f64) -> Result {
        self.put_after(DOUBLE, &value.to_be_bytes());
        Ok(())
    }

    fn serialize_str(self, text: &str) -> Result {
        self.string(TEXT, text.as_bytes());
        Ok(())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result {
        self.string(BYTES, bytes);
        Ok(())
    }

    #[inline(never)]
    fn serialize_none(self) -> Result {
        self.put(&[NULL]);
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Result {
        self.serialize_tuple(0).map(drop)
    }

    fn serialize_unit_struct(self, _: &str) -> Result {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, name: &str) -> Result {
        self.serialize_str(name)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        name: &str,
        value: &T,
    ) -> Result {
        value.serialize(self.variant(name))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self> {
        self.open(LIST, length)
    }

    fn serialize_tuple(self, length: usize) -> Result<Self> {
        self.open(LIST, Some(length))
    }

    fn serialize_tuple_struct(self, _: &str, length: usize) -> Result<Self> {
        self.open(LIST, Some(length))
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, name: &str, length: usize) -> Result<Self> {
        self.variant(name).open(LIST, Some(length))
    }

    fn serialize_map(self, length: Option<usize>) -> Result<Self> {
        self.open(MAP, length)
    }

    fn serialize_struct(self, _: &str, length: usize) -> Result<Self> {
        self.open(MAP, Some(length))
    }

    fn serialize_struct_variant(self, _: &str, _: u32, name: &str, length: usize) -> Result<Self> {
        self.variant(name).open(MAP, Some(length))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The contents of every list and map just follow its head, with any key before its value.
macro_rules! contents {
    ($($kind:ident { $($method:ident($($key:ident)?)),* })*) => {$(
        impl ser::$kind for &mut Writer<'_> {
            type Ok = ();
            type Error = Never;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &str,)? value: &T) -> Result {
                $(self.string(TEXT, $key.as_bytes());)?
                value.serialize(&mut **self)
            })*

            fn end(self) -> Result {
                Ok(())
            }
        }
    )*};
}

contents! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(key) }
    SerializeStructVariant { serialize_field(key) }
}
