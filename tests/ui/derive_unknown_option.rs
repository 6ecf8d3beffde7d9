#[derive(ustr::PyFormat)]
struct Point {
    #[pyformat(hide)]
    pub x: u8,
}

fn main() {
    let _ = ustr::repr(&Point { x: 1 });
}
