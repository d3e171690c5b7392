//! The index for users who keep their own arrays of boxes.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::packed::Packed;
use super::{DEFAULT_PAIR_LIMIT, Method, PairSink, Search};
use crate::error::{Error, Result};
use crate::math::{Aabb, MAX_COORDINATE};

/// Finds overlaps among a slice of boxes. Item `i` is `boxes[i]`.
#[derive(Clone, Debug)]
pub struct BoxIndex {
    packed: Packed,
    method: Method,
    pair_limit: usize,
    batch: Vec<(u32, u32)>,
}

impl Default for BoxIndex {
    fn default() -> Self {
        Self::new()
    }
}

impl BoxIndex {
    /// An empty index. It needs no bounds and no cell size.
    pub fn new() -> Self {
        Self {
            packed: Packed::default(),
            method: Method::auto(),
            pair_limit: DEFAULT_PAIR_LIMIT,
            batch: Vec::new(),
        }
    }

    /// Switches method, keeping the boxes.
    pub fn set_method(&mut self, method: Method) {
        self.method = method;
    }

    /// Sets the most pairs that one call may store. The default is 50 million.
    pub fn set_pair_limit(&mut self, limit: usize) {
        self.pair_limit = limit;
    }

    /// Replaces the boxes.
    pub fn rebuild(&mut self, boxes: &[Aabb]) -> Result<()> {
        if self.packed.rebuild(boxes, MAX_COORDINATE) {
            return Ok(());
        }
        boxes.iter().enumerate().try_for_each(|(item, aabb)| {
            aabb.checked().map(drop).map_err(|error| error.in_item(item))
        })
    }

    /// Lists each overlapping pair once, lower item first.
    pub fn pairs(&mut self, out: &mut Vec<(u32, u32)>) -> Result<()> {
        out.clear();
        let flow = self.packed.pairs(&mut PairSink::collecting(out, self.pair_limit));
        self.within_limit(flow, out)
    }

    /// Lists each overlap between the two indexes, as `(mine, other's)`.
    pub fn pairs_with(&mut self, other: &BoxIndex, out: &mut Vec<(u32, u32)>) -> Result<()> {
        out.clear();
        let flow =
            self.packed.pairs_with(&other.packed, &mut PairSink::collecting(out, self.pair_limit));
        self.within_limit(flow, out)
    }

    /// Visits each overlapping pair once, lower item first, storing none.
    pub fn for_each_pair(&mut self, mut visit: impl FnMut(u32, u32) -> ControlFlow<()>) {
        let mut drain = |batch: &[(u32, u32)]| batch.iter().try_for_each(|&(a, b)| visit(a, b));
        let mut sink = PairSink::draining(&mut self.batch, &mut drain);
        if self.packed.pairs(&mut sink).is_continue() {
            let _ = sink.finish();
        }
    }

    /// Lists the items that overlap `area`, which may be infinite.
    pub fn in_aabb(&self, area: Aabb, out: &mut Vec<u32>) {
        out.clear();
        if area.is_ordered() {
            let _ = self.packed.visit_aabb(area, |item, _| {
                out.push(item);
                ControlFlow::Continue(())
            });
        }
    }

    fn within_limit(&self, flow: ControlFlow<()>, out: &mut Vec<(u32, u32)>) -> Result<()> {
        if flow.is_continue() {
            return Ok(());
        }
        out.clear();
        Err(Error::TooMany {
            what: "pairs",
            limit: self.pair_limit as u64,
            advice: "raise the limit with `set_pair_limit`, or visit them with `for_each_pair`",
        })
    }
}
