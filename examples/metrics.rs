//! A table whose column widths depend on its data. `metrics.py` is the same program in Python.
//!
//! `cargo run --example metrics -- PLACES`

use ustr::{UString, Value, int, pyformat, pyprint_all, pyprintln};

fn cell(value: &Value, places: i64) -> UString {
    match value {
        Value::Float(_) => pyformat!("{value:,.{places}f}"),
        Value::Int(_) => pyformat!("{value:,}"),
        _ => pyformat!("{value}"),
    }
}

fn main() -> ustr::Result<()> {
    let places = std::env::args().nth(1).map_or(Ok(3), int)?;
    let header = ["model", "parameters", "loss", "accuracy", "converged"];
    let rows: [[Value; 5]; 4] = [
        ["naïve Bayes".into(), 2_048.into(), Value::None, 0.8125.into(), true.into()],
        ["logistic".into(), 65_537.into(), 0.4125.into(), 0.87.into(), true.into()],
        ["forest".into(), 1_250_000.into(), 0.25.into(), 1.into(), true.into()],
        [
            "transformer".into(),
            110_000_000.into(),
            12_345.678_5.into(),
            f64::NAN.into(),
            false.into(),
        ],
    ];

    let mut table = vec![header.map(UString::from)];
    table.extend(rows.iter().map(|row| row.each_ref().map(|value| cell(value, places))));
    let widths: [usize; 5] =
        std::array::from_fn(|i| table.iter().map(|row| row[i].len()).max().unwrap_or(0));

    for (number, row) in table.iter().enumerate() {
        let aligned: [UString; 5] = std::array::from_fn(|i| {
            let align = if i == 0 { '<' } else { '>' };
            pyformat!("{row[i]:{align}{widths[i]}}")
        });
        pyprint_all!(..aligned, sep = " | ");
        if number == 0 {
            pyprint_all!(..widths.map(|width| UString::from('-') * width), sep = "-+-");
        }
    }
    pyprintln!("%d models, %*s" % (rows.len(), -12, pyformat!("{places=}")));
    Ok(())
}
