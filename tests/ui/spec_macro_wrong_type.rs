fn main() {
    ustr::spec!(">10.2f").format(&"text");
}
