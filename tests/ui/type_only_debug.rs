#[derive(Debug)]
struct Point;

fn main() {
    ustr::pyformat!("{}", Point);
}
