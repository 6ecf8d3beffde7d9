fn main() {
    let x = 1;
    ustr::pyformat!("{\"a\": {x}}");
}
