"""Forms: a procedure declares what it asks and shows, and one view draws any of them.

A procedure runs again on a scratch draft at every keystroke, and once more on a real one when the GM
applies it. What the form showed is therefore exactly what happens.
"""
