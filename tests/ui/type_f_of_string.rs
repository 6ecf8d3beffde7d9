fn main() {
    let name = String::from("Ada");
    ustr::pyformat!("{:.2f}", name);
}
