#[derive(ustr::PyFormat)]
struct Point {
    x: u8,
}

fn main() {
    let _ = ustr::repr(&Point { x: 1 });
}
