' The Function Wizard calls a function at every keystroke, so Python is told when it is open.
Option Explicit
Option Private Module

Public Function GuardedName(ByVal functionName As String) As String
    GuardedName = functionName
    If IsForAnotherCell() Then Exit Function
    On Error GoTo Unknown
    ' Excel has no property for this, but it greys the old toolbar's buttons while the wizard is open.
    If Application.CommandBars("Standard").Controls(1).Enabled Then Exit Function
    GuardedName = IN_WIZARD & functionName
Unknown:
End Function

' Other dialogs grey those buttons too, but the wizard works on the active cell alone.
Private Function IsForAnotherCell() As Boolean
    Dim calling As Range
    On Error GoTo NotACell
    Set calling = Application.Caller
    IsForAnotherCell = True
    If Not calling.Worksheet Is Application.ActiveSheet Then Exit Function
    IsForAnotherCell = Application.Intersect(calling, Application.ActiveCell) Is Nothing
NotACell:
End Function
