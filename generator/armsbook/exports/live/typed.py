"""Formulas that read a typed cell. They take only its plainest spellings, and give an error for the rest.

No formula can see that a digit is raised, and to it 1² is 12. So text is believed only where such a footnote
cannot be hiding: a number or a bonus of one digit, and a usual die.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from armsbook.exports.entries import YES_NO
from armsbook.exports.live.terms import NO, YES, NotLive, Term, constant, quoted, substituted
from armsbook.language.notation import parse_dice
from armsbook.language.values import Value, exact
from armsbook.rulebook import schema

# Puts a formula in a cell of the hidden sheet, and gives that cell.
Keep = Callable[[object], str]
_NOTHING = ("-", "–", "—", "−", "--", "n/a", "n.a.")
# What Excel makes of 1-2 or 12/9 is a count of days in this range.
_DATES = 36_000, 56_000
_SIDES = "2 3 4 5 6 7 8 9 10 12 20 30 100"


def folded(text: object) -> str:
    return substituted(f"LOWER({text})", (" ", ""))


def is_among(text: object, words: Iterable[str]) -> str:
    return "OR(" + ",".join(f"{text}={quoted(it.lower().replace(' ', ''))}" for it in words) + ")"


def read_cell(column: schema.Column, cell: str, keep: Keep) -> Term:
    """`cell` is the typed one. The value of a `row` column is its text."""
    if column.loose:
        raise NotLive
    text = keep(f'TRIM({cell}&"")')
    default: Value = column.default
    match column.kind:
        case "number" | "whole":
            term = Term(_number(column, cell, text), "number", has_decimals=column.kind == "number")
            default = exact(default) if isinstance(default, float) else default
        case "yesno":
            yes, no = (is_among(f"LOWER({text})", (word, word[0])) for word in YES_NO.words)
            term = Term(f"IF(ISLOGICAL({cell}),{cell},IF({yes},TRUE,IF({no},FALSE,NA())))", "yesno")
            default = bool(default)
        case "choice":
            term, word = Term("NA()", "text"), keep(folded(text))
            for choice in reversed(column.choices):
                ways = [choice, *(way for way, meant in column.spellings.items() if meant == choice)]
                term = Term(f"IF({is_among(word, ways)},{quoted(choice)},{term})", "text")
        case "dice":
            term = read_dice(text, column.tags, column.brackets, keep)
            default = None if default is None else parse_dice(str(default))
        case _:
            term = Term(text, "text")
    usual = "NA()" if default is None and column.required else constant(default).text
    # Armsbook takes a dash for a blank that neither inherits nor has a default.
    dash = "NA()" if column.default is not None or column.required else usual
    is_dash = is_among(f"LOWER({text})", _NOTHING if term.sort == "text" else _NOTHING[:1])
    is_dash = "FALSE" if column.kind == "choice" and set(column.choices) & set(_NOTHING) else is_dash
    value = keep(f'IF({text}="",{usual},IF({is_dash},{dash},{term}))')
    return replace(
        term, text=value, may_be_blank=usual == '""', fields=term.fields if default is None else None
    )


def _number(column: schema.Column, cell: str, text: str) -> str:
    digit = f"INT(VALUE({text}))"
    is_plain = f'AND(ABS({digit})<10,OR({text}={digit}&"",{text}="+"&{digit}))'
    number = f"IF(ISNUMBER({cell}),{cell},VALUE({text}))"
    tests = [f"OR({number}<{_DATES[0]},{number}>{_DATES[1]})", f"IF(ISNUMBER({cell}),TRUE,{is_plain})"]
    tests += [f"{number}=INT({number})"] * (column.kind == "whole")
    ends = ((">=", column.min), ("<=", column.max))
    tests += [f"{number}{sign}{constant(exact(end))}" for sign, end in ends if end is not None]
    return f"IF(AND({','.join(tests)}),{number},NA())"


def read_dice(source: object, tags: Iterable[str], brackets: bool, keep: Keep) -> Term:
    """One kind of die and a bonus. Its facts are believed only if they spell the same text again."""
    text = keep(substituted(f"LOWER({source})", (" + ", "+"), (" - ", "-"), ("−", "-"), (".5d", "½d")))
    has = {tag: f"ISNUMBER(FIND({quoted(' ' + tag.lower())},{text}))" for tag in sorted(map(str.upper, tags))}
    bracketed = Term(f'(LEFT({text},1)="(")', "yesno") if brackets else NO
    core = keep(substituted(f'LEFT({text},FIND(" ",{text}&" ")-1)', ("(", ""), (")", "")))
    d, end = f'FIND("d",{core}&"d")', f'MIN(FIND("+",{core}&"+"),FIND("-",{core}&"-"))'
    is_flat, half = f"{d}>LEN({core})", f'ISNUMBER(FIND("½",{core}))'
    before = substituted(f"LEFT({core},{d}-1)", ("½", ""))
    number = keep(f'IF({is_flat},0,IF({d}=1,1,INT(VALUE("0"&{before}))))')
    sides = keep(f"IF({is_flat},0,INT(VALUE(MID({core},{d}+1,{end}-{d}-1))))")
    bonus = keep(f"INT(VALUE(IF({is_flat},{core},IF({end}>LEN({core}),0,MID({core},{end},9)))))")
    count = f'IF({half},IF({number}=0,"",{number})&"½",{number})'
    added = f'IF({bonus}=0,"",IF({bonus}>0,"+","")&{bonus})'
    untagged = keep(f'IF({sides}=0,{bonus}&"",{count}&"d"&{sides}&{added})')

    def whole(roll: str) -> str:
        roll = f'IF({bracketed},"("&{roll}&")",{roll})' if brackets else roll
        return roll + "".join(f'&IF({test},{quoted(" " + tag)},"")' for tag, test in has.items())

    from_zero = f'IF({half},"0","")&{untagged}'
    spellings = f'OR({core}={untagged},"1"&{core}={untagged},{core}={from_zero},{core}={untagged}&"+0")'
    is_usual = f'ABS({bonus})<10,ISNUMBER(FIND(" "&{sides}&" "," 0 {_SIDES} "))'
    is_sure = f"AND({spellings},{text}=LOWER({whole(core)}),{is_usual})"
    dice = keep(f"IF({is_sure},{whole(untagged)},NA())")
    facts = {
        "number": Term(number, "number"),
        "sides": Term(sides, "number"),
        "bonus": Term(bonus, "number"),
        "half": Term(half, "yesno"),
        "bracketed": bracketed,
        "plain": YES,
        "untagged": Term(untagged, "dice"),
    }

    def sure(fact: Term) -> Term:
        return Term(f"IF(LEN({dice})>0,{fact})", fact.sort)

    def field(key: str) -> Term:
        if key == "tags":
            return Term(
                "", "list", items=tuple((sure(Term(it, "yesno")), constant(t)) for t, it in has.items())
            )
        return sure(facts[key])

    return Term(dice, "dice", fields=field)
