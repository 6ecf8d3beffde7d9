//! The order in which a candidate meets its inputs.
//!
//! In one fixed order a processor learns every branch that 2,048 inputs take, which it could not
//! for fresh text. So each pass has another order, unless the command line has `--in-order`.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;

use crate::harness::Candidate;

/// A candidate that calls `work` on each input.
pub fn shuffled<'a, I, T>(inputs: &'a [I], mut work: impl FnMut(&'a I) -> T + 'a) -> Candidate<'a> {
    let (orders, mut pass) = (orders(inputs), 0);
    Box::new(move |passes| {
        let start = Instant::now();
        for _ in 0..passes {
            pass = (pass + 1) % orders.len();
            for &input in black_box(&orders[pass]) {
                black_box(&work(input));
            }
        }
        start.elapsed()
    })
}

/// How many orders the passes take in turn. A single one is that of the inputs.
pub fn count() -> usize {
    if std::env::args().any(|word| word == "--in-order") { 1 } else { 16 }
}

fn orders<I>(inputs: &[I]) -> Vec<Vec<&I>> {
    if count() == 1 {
        return vec![Vec::from_iter(inputs)];
    }
    let (mut rng, mut order) = (Rng::with_seed(393), Vec::from_iter(inputs));
    Vec::from_iter((0..count()).map(|_| {
        rng.shuffle(&mut order);
        order.clone()
    }))
}
