//! Writes and reads one value of postcard after another.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

pub(crate) struct Writer(pub(super) Vec<u8>);

/// The number of each value that has been written in full, by its bytes.
pub(crate) type Repeats = BTreeMap<Vec<u8>, u32>;

impl Writer {
    pub(crate) fn put(&mut self, value: impl Serialize) {
        self.0 = postcard::to_extend(&value, core::mem::take(&mut self.0))
            .expect("every list has a length, and a Vec has no limit");
    }

    /// An option, which is `None` if the value has the bits of the usual one.
    pub(crate) fn put_unless<T: Serialize>(&mut self, value: T, usual: T) {
        let start = self.0.len();
        self.put(Some(value));
        let end = self.0.len();
        self.put(Some(usual));
        let is_usual = self.0[start..end] == self.0[end..];
        self.0.truncate(if is_usual { start } else { end });
        if is_usual {
            self.put(None::<()>);
        }
    }

    /// 0 and the value, or the number of the same one earlier, counting from 1. Returns that number.
    pub(crate) fn put_once(&mut self, value: impl Serialize, earlier: &mut Repeats) -> u32 {
        let start = self.0.len();
        self.put((0_u32, value));
        if let Some(&number) = earlier.get(&self.0[start..]) {
            self.0.truncate(start);
            self.put(number);
            return number;
        }
        let number = earlier.len() as u32 + 1;
        earlier.insert(self.0[start..].to_vec(), number);
        number
    }
}

pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// Where in the save this stream ends.
    end: usize,
    pub(super) part: &'static str,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8], start: usize) -> Self {
        Self { rest: bytes, end: start + bytes.len(), part: "contents" }
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.part = "ending";
        self.require(self.rest.is_empty())
    }

    /// The error for whatever was just read.
    #[cold]
    pub(crate) fn damage(&self) -> Error {
        Error::DamagedSave { part: self.part, at: (self.end - self.rest.len()) as u64 }
    }

    pub(crate) fn require(&self, is_valid: bool) -> Result<()> {
        if is_valid { Ok(()) } else { Err(self.damage()) }
    }

    pub(crate) fn take<T: DeserializeOwned>(&mut self) -> Result<T> {
        let (value, rest) = postcard::take_from_bytes(self.rest).map_err(|_| self.damage())?;
        self.rest = rest;
        Ok(value)
    }

    pub(crate) fn take_if<T: DeserializeOwned>(
        &mut self,
        is_valid: impl FnOnce(&T) -> bool,
    ) -> Result<T> {
        let value = self.take()?;
        self.require(is_valid(&value)).map(|()| value)
    }

    /// What [`Writer::put_unless`] wrote.
    pub(crate) fn take_or<T: DeserializeOwned>(&mut self, usual: T) -> Result<T> {
        Ok(self.take::<Option<T>>()?.unwrap_or(usual))
    }

    /// What [`Writer::put_once`] wrote. `take` reads a value that is there in full.
    pub(crate) fn take_once<T: Clone>(
        &mut self,
        earlier: &mut Vec<T>,
        take: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mut number = self.take::<u32>()? as usize;
        if number == 0 {
            earlier.push(take(self)?);
            number = earlier.len();
        }
        earlier.get(number - 1).cloned().ok_or_else(|| self.damage())
    }

    /// The length of a list, each of whose items takes at least a byte.
    pub(crate) fn take_length(&mut self) -> Result<u32> {
        let most = self.rest.len();
        self.take_if(|&length: &u32| length as usize <= most)
    }

    /// A list of different places below `length`, each of which `is_allowed`.
    pub(crate) fn take_places(
        &mut self,
        length: usize,
        is_allowed: impl Fn(usize) -> bool,
    ) -> Result<Vec<u32>> {
        let mut is_free = alloc::vec![true; length];
        let mut claim =
            |at: usize| is_free.get_mut(at).is_some_and(core::mem::take) && is_allowed(at);
        self.take_if(|places: &Vec<u32>| places.iter().all(|&place| claim(place as usize)))
    }
}
