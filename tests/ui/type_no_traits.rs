struct Point;

fn main() {
    ustr::pyformat!("{}", Point);
}
