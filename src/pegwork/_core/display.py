"""The hook through which values draw themselves in a notebook."""


class Displayed:
    """A value that a notebook shows as a picture or a formula of bounded size."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        # The one import that points upwards: it runs only in a notebook.
        from pegwork._show.notebook import to_html

        return to_html(self)
