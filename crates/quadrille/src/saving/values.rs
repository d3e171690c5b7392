//! The serde forms of the plain values, and the checks on numbers that are read.

use core::fmt;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result};
use crate::math::{Rotation, Vec2};

/// Gives a type the serde form of another, which has `of(&value)` and `build(self) -> Result`.
macro_rules! stored_as {
    ($type:ty, $stored:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(
                &self,
                to: S,
            ) -> core::result::Result<S::Ok, S::Error> {
                <$stored>::of(self).serialize(to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(
                from: D,
            ) -> core::result::Result<Self, D::Error> {
                <$stored>::deserialize(from)?.build().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use stored_as;

/// A length that is worked out from a few coordinates may pass their limit, but by far less than this.
const FARTHEST: f32 = 1e12;

/// Whether these could be lengths or coordinates that the library worked out.
pub(crate) fn is_bounded(vectors: impl IntoIterator<Item = Vec2>) -> bool {
    vectors.into_iter().all(|Vec2 { x, y }| x.abs() <= FARTHEST && y.abs() <= FARTHEST)
}

/// Whether a vector is of unit length, but for rounding.
pub(crate) fn is_direction(vector: Vec2) -> bool {
    (vector.length_squared() - 1.0).abs() <= 1e-3
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Numbers([f32; 2]);

impl Numbers {
    fn of(vector: &Vec2) -> Self {
        Self(vector.to_array())
    }

    fn build(self) -> Result<Vec2> {
        Ok(self.0.into())
    }
}

stored_as!(Vec2, Numbers);

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct CosSin([f32; 2]);

impl CosSin {
    fn of(rotation: &Rotation) -> Self {
        Self([rotation.cos(), rotation.sin()])
    }

    fn build(self) -> Result<Rotation> {
        let [cos, sin] = self.0;
        Rotation::from_cos_sin(cos, sin).ok_or(Error::BadNumber {
            name: "the length of a rotation's [cos, sin]",
            value: Vec2::new(cos, sin).length(),
            expected: "1",
        })
    }
}

stored_as!(Rotation, CosSin);

/// A number that may be infinite. JSON has no such numbers, so in text they are "inf" and "-inf".
#[derive(Clone, Copy)]
pub(crate) struct Unbounded(pub f32);

impl Serialize for Unbounded {
    fn serialize<S: Serializer>(&self, to: S) -> core::result::Result<S::Ok, S::Error> {
        if self.0.is_infinite() && to.is_human_readable() {
            return to.serialize_str(if self.0 > 0.0 { "inf" } else { "-inf" });
        }
        to.serialize_f32(self.0)
    }
}

impl<'de> Deserialize<'de> for Unbounded {
    fn deserialize<D: Deserializer<'de>>(from: D) -> core::result::Result<Self, D::Error> {
        match from.is_human_readable() {
            true => from.deserialize_any(NumberOrWord).map(Self),
            false => f32::deserialize(from).map(Self),
        }
    }
}

struct NumberOrWord;

impl Visitor<'_> for NumberOrWord {
    type Value = f32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a number, "inf" or "-inf""#)
    }

    fn visit_f64<E>(self, number: f64) -> core::result::Result<f32, E> {
        Ok(number as f32)
    }

    fn visit_i64<E>(self, number: i64) -> core::result::Result<f32, E> {
        Ok(number as f32)
    }

    fn visit_u64<E>(self, number: u64) -> core::result::Result<f32, E> {
        Ok(number as f32)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> core::result::Result<f32, E> {
        match word {
            "inf" => Ok(f32::INFINITY),
            "-inf" => Ok(f32::NEG_INFINITY),
            _ => Err(E::invalid_value(Unexpected::Str(word), &self)),
        }
    }
}
