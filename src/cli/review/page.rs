//! A review as one page that needs nothing else. The site in web/ imports the same modules.

use crate::review::Review;

const GENERATOR: &str = r#"<meta name="generator" content="mokumado review">"#;

/// Each JavaScript module comes after those that it imports.
const MODULES: &str = concat!(
    include_str!("../../../web/ui/elements.js"),
    include_str!("../../../web/ui/board.js"),
    include_str!("../../../web/ui/marks.js"),
    include_str!("../../../web/ui/graph.js"),
    include_str!("../../../web/ui/factors.js"),
    include_str!("../../../web/ui/variation.js"),
    include_str!("../../../web/ui/panel.js"),
    include_str!("../../../web/ui/mistakes.js"),
    include_str!("../../../web/ui/quiz.js"),
    include_str!("../../../web/ui/viewer.js"),
    include_str!("../../../web/ui/main.js"),
);

/// The user's texts reach the page only inside its JSON, where no `<` can end the element.
pub fn html(review: &Review) -> String {
    // Joined into one module, they share their names and have nothing left to import.
    let script = MODULES.split_inclusive('\n').filter(|line| !line.starts_with("import "));
    format!(
        include_str!("../../../web/ui/page.html"),
        mark = GENERATOR,
        style = include_str!("../../../web/ui/style.css"),
        data = review.to_json().replace('<', "\\u003c"),
        script = script.collect::<String>(),
    )
}
