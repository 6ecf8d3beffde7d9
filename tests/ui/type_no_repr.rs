struct Point;

fn main() {
    ustr::pyformat!("{!r}", Point);
}
