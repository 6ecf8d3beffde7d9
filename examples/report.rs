//! Prints an aligned sales report. `report.py` is the same program in Python.

use ustr::pyprintln;

struct Region {
    name: &'static str,
    orders: u32,
    revenue: f64,
    last_year: f64,
}

const REGIONS: [Region; 5] = [
    Region { name: "North America", orders: 48_210, revenue: 3_904_112.5, last_year: 3_511_870.0 },
    Region { name: "Île-de-France", orders: 9_377, revenue: 812_440.25, last_year: 845_002.75 },
    Region { name: "São Paulo", orders: 15_064, revenue: 655_918.0, last_year: 498_310.4 },
    Region { name: "Κρήτη", orders: 412, revenue: 30_275.9, last_year: 30_280.0 },
    Region { name: "Antarctica", orders: 3, revenue: 187.125, last_year: 62.0 },
];

fn main() {
    let width = REGIONS.iter().map(|region| region.name.chars().count()).max().unwrap_or(0);
    let total = Region {
        name: "Total",
        orders: REGIONS.iter().map(|region| region.orders).sum(),
        revenue: REGIONS.iter().map(|region| region.revenue).sum(),
        last_year: REGIONS.iter().map(|region| region.last_year).sum(),
    };
    let print_row = |region: &Region| {
        pyprintln!(
            "{0.name:<{width}} {0.orders:>8,} {0.revenue:>14,.2f} {1:>7.1%} {2:>+z9.1%}",
            region,
            region.revenue / total.revenue,
            region.revenue / region.last_year - 1.0,
        );
    };

    let line = width + 42;
    pyprintln!("{:=^{line}}", " Sales by region ");
    pyprintln!(
        "{:<{width}} {:>8} {:>14} {:>7} {:>9}",
        "Region",
        "Orders",
        "Revenue",
        "Share",
        "Growth"
    );
    pyprintln!("{:-<{line}}", "");
    REGIONS.iter().for_each(print_row);
    pyprintln!("{:-<{line}}", "");
    print_row(&total);
}
