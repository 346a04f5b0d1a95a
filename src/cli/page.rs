//! Pages that need nothing else: a review, a player's report and a sheet of problems. The site in
//! web/ imports the same modules.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

/// What a data URL inside a script element cannot hold as it is.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'<');
/// The page's JSON follows this.
const BEFORE_DATA: &str = r#"<script type="application/json" id="review">"#;

macro_rules! modules {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../web/ui/", $name, ".js")))),*] };
}

/// `json` is that of a review.
pub fn review(json: &str) -> String {
    html("main", json)
}

/// `report` is what web/ui/coach/report-page.js describes.
pub fn report(report: &Value) -> String {
    html("coach/report-page", &report.to_string())
}

/// The `cards` to print, with their answers on later pages.
pub fn sheet(title: &str, cards: &[impl Serialize]) -> String {
    html("coach/sheet-page", &json!({ "title": title, "cards": cards }).to_string())
}

/// The JSON that one of these pages holds.
pub fn data(page: &str) -> Option<Value> {
    let (json, _) = page.split_once(BEFORE_DATA)?.1.split_once("</script>")?;
    serde_json::from_str(json).ok()
}

/// The user's texts reach the page only inside its JSON, where no `<` can end the element.
fn html(main_module: &str, json: &str) -> String {
    format!(
        include_str!("../../web/ui/page.html"),
        style = concat!(
            include_str!("../../web/ui/style.css"),
            include_str!("../../web/ui/coach/style.css")
        ),
        data = format_args!("{BEFORE_DATA}{}</script>", json.replace('<', "\\u003c")),
        import_map = import_map(),
        main_module = main_module,
    )
}

/// The page's import map holds each JavaScript module as a data URL.
fn import_map() -> Value {
    let modules = modules!(
        "board" "elements" "factors" "graph" "main" "marks" "mistakes" "panel" "quiz" "variation"
        "viewer" "coach/deck" "coach/habits" "coach/report" "coach/report-page" "coach/schedule"
        "coach/sheet" "coach/sheet-page" "coach/trend"
    );
    let imports = modules.map(|(name, source)| {
        // A data URL has no folder that a relative name could start from.
        let folder = &name[..name.find('/').map_or(0, |slash| slash + 1)];
        let source = source.replace(" from \"./", &format!(" from \"ui/{folder}"));
        let source = source.replace(" from \"../", " from \"ui/");
        let url = format!("data:text/javascript,{}", utf8_percent_encode(&source, RESERVED));
        (format!("ui/{name}.js"), url)
    });
    json!({"imports": Value::from_iter(imports)})
}
