//! The features as one page that needs nothing else. No text of the user's goes into it.

use super::{Entry, INTRODUCTION, Section};
use crate::board::Content;
use crate::review::glossary::{Description, Diagram, Spot};

const TITLE: &str = "<title>mokumado's features</title>";
const STYLE: &str = include_str!("style.css");
const LEGEND: &str = "Black plays on the red ring. A triangle marks a recent move, and a number \
    gives a chain's liberties. A grey point may hold anything.";

pub fn page(sections: &[Section]) -> String {
    let (mut contents, mut kinds) = (String::new(), String::new());
    for (number, kind) in sections.chunk_by(|a, b| a.title == b.title).enumerate() {
        let title = kind[0].title;
        contents += &format!("<a href=\"#kind-{number}\">{title}</a>\n");
        kinds += &format!("<h2 id=\"kind-{number}\">{title} <a href=\"#top\">Contents</a></h2>\n");
        kinds.extend(kind.iter().map(list));
    }
    let body = format!(
        "<h1>What mokumado has learned</h1>\n<p>{INTRODUCTION}</p>\n<p>{LEGEND}</p>\n\
         <nav aria-label=\"Contents\">\n{contents}</nav>\n{kinds}"
    );
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         {TITLE}\n<style>\n{STYLE}</style>\n</head>\n<body>\n{body}</body>\n</html>\n"
    )
}

fn list(Section { end, entries, .. }: &Section) -> String {
    let item = |Entry { description, figures }: &Entry| {
        let Description { name, conditions, diagram } = description;
        let picture = diagram.as_ref().map(svg).unwrap_or_default();
        format!(
            "<li>{picture}<b>{name}</b>{}<small>{figures}</small></li>\n",
            conditions.join(", ")
        )
    };
    format!("<h3>The {end}</h3>\n<ul>\n{}</ul>\n", entries.iter().map(item).collect::<String>())
}

/// A point is 20 units wide, and the move is at the origin.
fn svg(diagram: &Diagram) -> String {
    let [columns, rows] = diagram.extent();
    let (left, top) = (20 * i32::from(*columns.start()) - 10, -20 * i32::from(*rows.end()) - 10);
    let (width, height) = (20 * columns.len(), 20 * rows.len());
    let mut svg = format!(
        r#"<svg role="img" aria-label="diagram" width="{}" viewBox="{left} {top} {width} {height}">"#,
        width * 3 / 4
    );
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let point = point(diagram, (x, y));
        svg += &format!(
            r#"<g transform="translate({} {})">{point}</g>"#,
            20 * i32::from(x),
            -20 * i32::from(y)
        );
    }
    svg + "</svg>"
}

fn point(diagram: &Diagram, (x, y): (i8, i8)) -> String {
    let is_edge = |step| diagram.at(step).is_some_and(|spot| spot.content == Content::Edge);
    let square =
        |class| format!(r#"<rect class="{class}" x="-10" y="-10" width="20" height="20"/>"#);
    let spot = diagram.at((x, y));
    if is_edge((x, y)) {
        return square("edge");
    } else if spot.is_none() && (x, y) != (0, 0) {
        return square("any");
    }
    let arms = [(1, 0), (-1, 0), (0, 1), (0, -1)]
        .into_iter()
        .filter(|(dx, dy)| !is_edge((x + dx, y + dy)));
    let lines: String = arms.map(|(dx, dy)| format!("M0 0l{} {}", 10 * dx, -10 * dy)).collect();
    let stone = match spot {
        None => r#"<circle class="move" r="6"/>"#.into(),
        Some(Spot { content: Content::Empty, .. }) => String::new(),
        Some(Spot { content, liberties, is_recent }) => {
            let class = if content == Content::Black { "black" } else { "white" };
            let liberties = liberties.map(|count| count.to_string()).unwrap_or_default();
            let mark = if is_recent { "▲" } else { "" };
            format!(
                r#"<g class="{class}"><circle r="9"/><text y="3.5">{mark}{liberties}</text></g>"#
            )
        }
    };
    format!(r#"{}<path d="{lines}"/>{stone}"#, square("board"))
}
