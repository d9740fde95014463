class Refusal(ValueError):
    """A request that cannot be carried out, worded for the GM. Nothing has changed.

    `field` names the input at fault, so that a form can show the message beside it.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
