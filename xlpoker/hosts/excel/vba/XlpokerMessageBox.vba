' Windows' own message box. VBA's MsgBox cuts its text short, and loses letters outside the ANSI code page.
Option Explicit
Option Private Module

Private Declare PtrSafe Function MessageBoxW Lib "user32" (ByVal owner As LongPtr, ByVal textPointer As LongPtr, ByVal titlePointer As LongPtr, ByVal style As Long) As Long

Public Function ShowMessage(ByVal message As String, ByVal title As String, ByVal style As Long) As Long
    ShowMessage = MessageBoxW(Application.Hwnd, StrPtr(message), StrPtr(title), style)
End Function
