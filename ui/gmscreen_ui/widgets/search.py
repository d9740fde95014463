from PySide6.QtWidgets import QLineEdit


class SearchLine(QLineEdit):
    def __init__(self, what: str) -> None:
        super().__init__(placeholderText=what, clearButtonEnabled=True)
        self.setAccessibleName(what)
