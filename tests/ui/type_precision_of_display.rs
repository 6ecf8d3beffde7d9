fn show<T: std::fmt::Display>(value: T) {
    ustr::pyformat!("{:.2}", value);
}

fn main() {
    show(123.456);
}
