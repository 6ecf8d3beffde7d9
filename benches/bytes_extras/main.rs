//! Times what `bytes` and `bytearray` have that `str` lacks, beside CPython.

#[path = "../harness/mod.rs"]
#[allow(dead_code, reason = "the inputs here are changed, which `over` cannot do")]
mod harness;
#[path = "../harness/peer.rs"]
mod peer;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use fastrand::Rng;
use harness::{Candidate, print_table};
use peer::Peer;
use ustr::{ByteArray, ByteString, Bytes, PyFormat, pyformat, repr};

/// Each size, and how many inputs have it.
const SIZES: [(&str, usize, usize); 3] =
    [("10 B", 10, 256), ("100 B", 100, 256), ("1 MB", 1 << 20, 1)];

#[derive(Clone)]
struct Case {
    /// Printable ASCII.
    text: ByteString,
    /// Random bytes.
    noise: ByteString,
    digits: String,
    spaced: String,
    /// A copy of `text`. Every operation leaves it as long as it was.
    a: ByteArray,
    n: usize,
    half: ByteString,
}

fn case(rng: &mut Rng, n: usize) -> Case {
    let letters = b"eeettaaooiinnsshrdlcumwfgypbvk      ,.";
    let text: ByteString = (0..n).map(|_| *rng.choice(letters).unwrap()).collect();
    let noise: ByteString = (0..n).map(|_| rng.u8(..)).collect();
    let (digits, spaced) = (noise.hex().to_string(), noise.hex_with(' ').to_string());
    let (a, half) = (ByteArray::from(&text), noise.iter().step_by(2).collect());
    Case { text, noise, digits, spaced, a, n, half }
}

struct Operation {
    python: &'static str,
    /// The checksum of the answers, and the candidate.
    prepare: Box<dyn Fn(Vec<Case>) -> (u32, Candidate<'static>)>,
}

fn operation<T: PyFormat>(
    python: &'static str,
    work: impl Fn(&mut Case) -> T + Copy + 'static,
) -> Operation {
    let prepare = move |mut cases: Vec<Case>| {
        let answers = cases.iter().cloned().map(|mut case| (work(&mut case), case.a));
        let checksum = crc32fast::hash(&repr(&Vec::from_iter(answers)).encode().unwrap());
        let candidate: Candidate = Box::new(move |passes| {
            let start = Instant::now();
            for _ in 0..passes {
                for case in black_box(&mut cases) {
                    black_box(&work(case));
                }
            }
            start.elapsed()
        });
        (checksum, candidate)
    };
    Operation { python, prepare: Box::new(prepare) }
}

fn operations() -> Vec<Operation> {
    let vowels: &[u8; 256] = Box::leak(Box::new(Bytes::maketrans(b"aeiou", b"AEIOU")));
    let cipher: &[u8; 256] = Box::leak(Box::new(std::array::from_fn(|byte| (byte * 7 + 3) as u8)));
    let template = black_box(Bytes::new(b"%5d %s\r\n"));
    macro_rules! changes {
        ($python:literal, |$c:ident| $($statement:expr);*) => {
            operation($python, |$c| { $($statement;)* None::<u8> })
        };
    }
    vec![
        operation("noise.hex()", |c| c.noise.hex()),
        operation("noise.hex(':')", |c| c.noise.hex_with(':')),
        operation("noise.hex(' ', 4)", |c| c.noise.hex_with_n(' ', 4)),
        operation("bytes.fromhex(digits)", |c| Bytes::fromhex(&c.digits).unwrap()),
        operation("bytes.fromhex(spaced)", |c| Bytes::fromhex(&c.spaced).unwrap()),
        operation("text.translate(vowels)", move |c| c.text.translate(vowels)),
        operation("noise.translate(cipher)", move |c| c.noise.translate(cipher)),
        operation("text.translate(None, b' ,.')", |c| c.text.translate_deleting(None, b" ,.")),
        operation("bytes.maketrans(text, noise)[97]", |c| {
            black_box(&Bytes::maketrans(&c.text, &c.noise))[97]
        }),
        operation("text.decode()", |c| c.text.decode().unwrap()),
        operation("repr(text)", |c| repr(&c.text)),
        operation("repr(noise)", |c| repr(&c.noise)),
        operation("b'%5d %s\\r\\n' % (n, text)", |c| pyformat!(b"%5d %s\r\n" % (c.n, c.text))),
        operation("b'%5d %s\\r\\n' % (n, noise)", |c| pyformat!(b"%5d %s\r\n" % (c.n, c.noise))),
        operation("template % (n, noise)", move |c| pyformat!(template % (c.n, c.noise)).unwrap()),
        operation("text + noise", |c| &c.text + &c.noise),
        operation("a.copy()", |c| c.a.copy()),
        changes!("a.reverse()", |c| c.a.reverse()),
        changes!("a.append(a.pop(0))", |c| {
            let first = c.a.pop_at(0);
            c.a.append(first)
        }),
        changes!("a.insert(n // 2, 0); a.remove(0)", |c| c.a.insert(c.n / 2, 0); c.a.remove(0)),
        changes!("a.extend(noise); del a[:n]", |c| c.a.extend(&c.noise); c.a.delete_slice(..c.n)),
        changes!("a.resize(2 * n); a.resize(n)", |c| c.a.resize(2 * c.n); black_box(&c.a); c.a.resize(c.n)),
        changes!("a[::2] = half", |c| c.a.set_slice_step(.., 2, &c.half)),
        changes!("del a[::2]; a[1:1] = half", |c| c.a.delete_slice_step(.., 2); c.a.set_slice(1..1, &c.half)),
        operation("a.extend(noise); a.take_bytes(n)", |c| {
            c.a.extend(&c.noise);
            c.a.take_bytes_n(c.n)
        }),
    ]
}

fn main() {
    harness::pin_to_one_core();
    let mut rng = Rng::with_seed(461);
    let sets =
        SIZES.map(|(_, size, count)| Vec::from_iter((0..count).map(|_| case(&mut rng, size))));
    let mut operations = operations();
    operations.retain(|operation| harness::is_selected(operation.python));

    let peer = std::env::var_os("PYTHON").map(|python| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/bytes_extras/cpython.py");
        let pair = |case: &Case| [case.text.hex().to_string(), case.digits.clone()];
        let setup = serde_json::json!({
            "sets": sets.each_ref().map(|cases| Vec::from_iter(cases.iter().map(pair))),
            "operations": Vec::from_iter(operations.iter().map(|operation| operation.python)),
        });
        Peer::start(Command::new(python).arg(script), &format!("{setup}\n"))
    });
    if peer.is_none() {
        println!("Set PYTHON to a CPython 3.15 interpreter to time it too.\n");
    }
    let rows = operations.iter().enumerate().map(|(row, operation)| {
        let pairs = sets.iter().enumerate().flat_map(|(column, cases)| {
            let (index, (checksum, ours)) =
                (row * sets.len() + column, (operation.prepare)(cases.clone()));
            let cpython = peer.as_ref().map(|peer| {
                assert_eq!(peer.answers(index, 1), [checksum.to_string()], "{}", operation.python);
                peer.candidate(index)
            });
            [Some(ours as Candidate<'_>), cpython]
        });
        pairs.collect()
    });
    let mut times = harness::race_for(12, rows.collect());
    for (column, time) in times.iter_mut().flat_map(|row| row.iter_mut().enumerate()) {
        *time = time.map(|time| time / SIZES[column / 2].2 as f64);
    }

    println!("Our ns a call, and how many times as fast as CPython that is\n");
    let names = operations.iter().map(|operation| format!("`{}`", operation.python));
    print_table(
        &[(SIZES[0].0, 0), (SIZES[1].0, 2), (SIZES[2].0, 4)],
        &[(SIZES[0].0, 0, &[1]), (SIZES[1].0, 2, &[3]), (SIZES[2].0, 4, &[5])],
        &Vec::from_iter(names.zip(times)),
    );
}
