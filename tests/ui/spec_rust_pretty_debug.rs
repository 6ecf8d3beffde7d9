#[derive(Debug)]
struct Point;

fn main() {
    let point = Point;
    ustr::pyformat!("{point:#?}");
}
