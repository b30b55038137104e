//! Blocks as LaTeX, to be `\input` or cut up. It needs no package, and uses booktabs if that is loaded.

use super::grid::{Block, Grid};
use crate::base::text::printable;
use crate::judge::Note;

/// A tabular can't break across pages, so a long table is several.
const ROWS_A_TABLE: usize = 40;
/// A table that is wider than the text is shrunk if graphicx is loaded, and else is centred.
const PREAMBLE: &str = r"\providecommand{\toprule}{\hline}
\providecommand{\midrule}{\hline}
\providecommand{\bottomrule}{\hline}
\providecommand{\arenatable}[1]{\begin{center}\footnotesize\setlength{\tabcolsep}{4pt}\sbox0{#1}%
  \ifdim\wd0>\linewidth\ifdefined\resizebox\sbox0{\resizebox{\linewidth}{!}{#1}}\fi\fi
  \makebox[\linewidth]{\usebox0}\end{center}}
";

pub(super) fn render(blocks: &[Block]) -> String {
    let blocks = blocks.iter().map(|block| match block {
        Block::Heading(1, title) => format!("\\section*{{{}}}\n", escaped(title)),
        Block::Heading(_, title) => format!("\\subsection*{{{}}}\n", escaped(title)),
        Block::Text(paragraph) => escaped(paragraph) + "\n",
        Block::Answer(paragraph, _) => format!("\\textbf{{{}}}\n", escaped(paragraph)),
        Block::Lines(lines) => escaped(&lines.join(", ")) + "\n",
        Block::Grid(grid) => tables(grid),
        Block::Notes(notes) => {
            format!(
                "\\begin{{itemize}}\n{}\\end{{itemize}}\n",
                String::from_iter(notes.iter().map(item))
            )
        }
    });
    [PREAMBLE.to_owned()].into_iter().chain(blocks).collect::<Vec<_>>().join("\n")
}

fn item(note: &Note) -> String {
    let parts = note.remedy.iter().flat_map(|remedy| remedy.split('`')).enumerate();
    let remedy = parts.map(|(index, part)| match index % 2 {
        0 => escaped(part),
        _ => format!("\\texttt{{{}}}", escaped(part)),
    });
    format!("\\item {} {}", escaped(&note.text), String::from_iter(remedy)).trim_end().to_owned()
        + "\n"
}

fn tables(grid: &Grid) -> String {
    let columns = || grid.columns.iter();
    let alignment: String =
        columns().map(|it| if it.kind.is_figures() { 'r' } else { 'l' }).collect();
    let line = |row: usize| {
        let cells = columns().map(|column| match column.cells[row].text.trim() {
            text if row > 0 && column.kind.is_figures() => figure(text),
            text => escaped(text),
        });
        cells.collect::<Vec<_>>().join(" & ") + " \\\\\n"
    };
    let rows = grid.columns.first().map_or(0, |column| column.cells.len());
    let table = |first: usize| {
        format!(
            "\\arenatable{{%\n\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{}\\midrule\n{}\
             \\bottomrule\n\\end{{tabular}}}}\n",
            line(0),
            String::from_iter((first..rows).take(ROWS_A_TABLE).map(line))
        )
    };
    (1..rows).step_by(ROWS_A_TABLE).map(table).collect()
}

/// With a true minus sign.
fn figure(text: &str) -> String {
    let word = |word: &str| match word.strip_prefix('-') {
        Some(size) => format!("$-${}", escaped(size)),
        None => escaped(word),
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// Text that makes no command, comment, ligature, option or further cell.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).chars() {
        escaped += match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => {
                escaped.extend(['\\', letter]);
                continue;
            }
            '\\' => "\\textbackslash{}",
            '~' => "$\\sim$",
            '^' => "\\textasciicircum{}",
            '<' => "\\textless{}",
            '>' => "\\textgreater{}",
            '|' => "\\textbar{}",
            '`' => "\\textasciigrave{}",
            '"' => "\\texttt{\"}",
            '[' => "{[}",
            ']' => "{]}",
            '*' => "{*}",
            '-' if escaped.ends_with('-') => "{}-",
            '–' => "--",
            '≥' => "$\\geq$",
            '≤' => "$\\leq$",
            '±' => "$\\pm$",
            '½' => "$\\frac{1}{2}$",
            '·' => "$\\cdot$",
            'µ' => "$\\mu$",
            '…' => "\\ldots{}",
            _ => {
                escaped.push(letter);
                continue;
            }
        };
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        assert_eq!(escaped("[a]_b & 5% --x"), r"{[}a{]}\_b \& 5\% -{}-x");
        assert_eq!(
            escaped(r"\input{x}^^5c"),
            r"\textbackslash{}input\{x\}\textasciicircum{}\textasciicircum{}5c"
        );
        assert_eq!(figure("-35 to +2"), "$-$35 to +2");
    }
}
