struct Point;

fn main() {
    let _ = ustr::pyformat!(String::from("{}"), Point);
}
