//! A review as one page that needs nothing else. The site in web/ imports the same modules.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::review::Review;

/// What a data URL inside a script element cannot hold as it is.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<');

macro_rules! modules {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../../web/ui/", $name, ".js")))),*] };
}

/// The page's import map holds each JavaScript module as a data URL.
fn import_map() -> serde_json::Value {
    let modules = modules!(
        "board" "elements" "factors" "graph" "main" "marks" "mistakes" "panel" "quiz" "variation" "viewer"
    );
    let imports = modules.map(|(name, source)| {
        // A data URL has no folder that a relative name could start from.
        let source = source.replace(" from \"./", " from \"ui/");
        let url = format!("data:text/javascript,{}", utf8_percent_encode(&source, RESERVED));
        (format!("ui/{name}.js"), url)
    });
    serde_json::json!({"imports": serde_json::Value::from_iter(imports)})
}

/// The user's texts reach the page only inside its JSON, where no `<` can end the element.
pub fn html(review: &Review) -> String {
    format!(
        include_str!("../../../web/ui/page.html"),
        style = include_str!("../../../web/ui/style.css"),
        data = review.to_json().replace('<', "\\u003c"),
        import_map = import_map(),
    )
}
