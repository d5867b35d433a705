' The Function Wizard calls a function at every keystroke, so Python is told when it is open.
Option Explicit
Option Private Module

Public Function GuardedName(ByVal functionName As String) As String
    GuardedName = functionName
    On Error GoTo Unknown
    ' Excel has no property for this, but it greys the old toolbar's buttons while the wizard is open.
    If Application.CommandBars("Standard").Controls(1).Enabled Then Exit Function
    GuardedName = IN_WIZARD & functionName
Unknown:
End Function
