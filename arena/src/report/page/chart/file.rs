//! A chart as an SVG file of its own.

use askama::Template;

use super::Figure;

/// The page's styles use CSS that converters to PDF do not read, so a file has plain ones.
#[derive(Template)]
#[template(
    source = r#"<?xml version="1.0" encoding="UTF-8"?>
{% let (width, height) = (figure.picture.width.round(), figure.picture.height.round()) -%}
<svg xmlns="http://www.w3.org/2000/svg" width="{{ width }}" height="{{ height }}" viewBox="0 0 {{ width }} {{ height }}">
<title>{{ figure.title }}</title>
<desc>{{ figure.guide }}</desc>
<style>{{ styles|safe }}</style>
{% for shape in figure.picture.shapes %}{{ shape }}
{% endfor %}</svg>"#,
    ext = "html"
)]
struct File<'a> {
    figure: &'a Figure,
    styles: &'static str,
}

impl Figure {
    pub fn as_file(&self) -> askama::Result<String> {
        File { figure: self, styles: include_str!("../styles/file.css") }.render()
    }
}
