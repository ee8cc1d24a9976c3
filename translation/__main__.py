"""Updates every catalogue, starts one for each locale that is named, and lists what is left to translate."""

import sys

from babel import Locale, UnknownLocaleError

from adrenatray.core.text.languages import TRANSLATED
from translation import catalogues

_MOST_LISTED = 20


def main(wished: list[str]) -> int:
    try:
        new = [str(Locale.parse(locale.replace("-", "_"))) for locale in wished]
    except (ValueError, UnknownLocaleError) as error:
        sys.exit(f"Name a language by its code, such as it or pt_BR: {error}")
    is_whole = True
    for locale in dict.fromkeys([*TRANSLATED, *new]):
        catalogue = catalogues.updated(locale)
        catalogues.save(catalogue)
        faults = list(catalogues.faults(catalogue))
        print(f"{locale}.po: {len(faults)} of {len(catalogue)} messages need work")
        for fault in faults[:_MOST_LISTED]:
            print(f"  {fault}")
        is_whole = is_whole and not faults
    return 0 if is_whole else 1


sys.exit(main(sys.argv[1:]))
