"""Maps the letters of other keyboard layouts to QWERTY, so that `f` flags whichever layout is on."""

import unicodedata

# Each layout's three rows of letters, laid over these. A space is a key with no letter of its own.
_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_LAYOUTS = {
    "Russian": ("йцукенгшщз", "фывапролд", "ячсмить"),
    "Ukrainian and Belarusian, where they differ": ("        ў ", " і       ", "       "),
    "Greek": (" ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
    "Hebrew": ("  קראטוןםפ", "שדגכעיחלך", "זסבהנמצ"),
    "Arabic": ("ضصثقفغعهخح", "شسيبلاتنم", "ئءؤر ىة"),
    "Persian, where it differs": ("          ", "  ی      ", "ظطز ذدپ"),
    "Korean": ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "ㅋㅌㅊㅍㅠㅜㅡ"),
    "Thai": ("ๆไำพะัีรนย", "ฟหกดเ้่าส", "ผปแอิืท"),
    "Georgian": ("ქწერტყუიოპ", "ასდფგჰჯკლ", "ზხცვბნმ"),
}
_LATIN = {
    letter: latin
    for rows in _LAYOUTS.values()
    for letter, latin in zip("".join(rows), "".join(_QWERTY), strict=True)
    if letter != " "
}
_LATIN["؟"] = "?"


def latin_letter_on_same_key(name: str) -> str:
    """Return the lower-case Latin letter on the same physical key as a letter of another layout.

    A key that is named by a word, such as "up", stays as it is.
    """
    name = name.lower()
    return name if name.isascii() else _LATIN.get(name) or unicodedata.normalize("NFKC", name)
