//! Ids, layers and masks as JavaScript's numbers.
//!
//! An id has 64 bits, and a number 53. Those are shared as 23 for the slot and 30 for the
//! generation, in the same order, so that numbers sort as ids do.

use quadrille::{Error, Id, JointId};

use crate::wire::{Arguments, Read, Refusal, Result, records};

const GENERATION_BITS: u32 = 30;
const SLOT_BITS: u32 = 23;

fn to_number(bits: u64) -> u64 {
    (bits >> 32 << GENERATION_BITS) + u64::from(bits as u32)
}

/// Each whole number from 1 up gives bits that an id can have.
fn to_bits(number: u64) -> u64 {
    ((number - 1) >> GENERATION_BITS << 32) + (number - 1) % (1 << GENERATION_BITS) + 1
}

/// Refuses a new id that has no number of its own.
pub fn check(bits: u64) -> Result<()> {
    if bits >> 32 >> SLOT_BITS == 0 && bits as u32 >> GENERATION_BITS == 0 {
        return Ok(());
    }
    Err(Refusal("this world has run out of ids that fit in a number; start a new one".into()))
}

pub fn no_collider(bits: u64) -> Refusal {
    let id = to_number(bits);
    Refusal(format!("id {id} names no collider in this world; it may have been removed"))
}

pub fn no_joint(bits: u64) -> Refusal {
    let id = to_number(bits);
    Refusal(format!("id {id} names no joint in this world; it may have broken or been removed"))
}

/// An error that names an id, with the number that the user knows it by.
pub fn restate(error: &Error) -> Option<Refusal> {
    match *error {
        Error::StaleId { bits, .. } => Some(no_collider(bits)),
        Error::StaleJoint { bits, .. } => Some(no_joint(bits)),
        Error::RepeatedId { item, bits, .. } => {
            Some(Refusal(format!("item {item}: id {} is in the list already", to_number(bits))))
        }
        _ => None,
    }
}

impl Read for Id {
    fn read(from: &mut Arguments<'_>) -> Self {
        Self::from_bits(to_bits(from.get())).unwrap()
    }
}

impl Read for JointId {
    fn read(from: &mut Arguments<'_>) -> Self {
        Self::from_bits(to_bits(from.get())).unwrap()
    }
}

records! {
    Id: |it| to_number(it.to_bits());
    JointId: |it| to_number(it.to_bits());
}

/// The 32 layers that JavaScript's bitwise operators reach. All of them stands for all 64, which
/// is the library's default mask.
pub struct Layers(pub u64);

impl Read for Layers {
    fn read(from: &mut Arguments<'_>) -> Self {
        Self(match from.get::<u32>() {
            u32::MAX => u64::MAX,
            bits => bits.into(),
        })
    }
}

records! {
    Layers: |it| it.0 as u32;
}
