#[derive(ustr::PyFormat)]
#[pyformat(transparent)]
struct Pair(u8, u8);

fn main() {
    let _ = ustr::repr(&Pair(1, 2));
}
