' The steps of the Poker tab's actions that work on workbooks and cells.
Option Explicit
Option Private Module

Public Sub AddTo(ByRef items As Variant, ByVal more As Variant)
    Dim item As Variant
    For Each item In more
        ReDim Preserve items(0 To UBound(items) + 1)
        items(UBound(items)) = item
    Next item
End Sub

Public Function OpenWorkbooks() As Variant
    Dim book As Workbook, reply As Variant
    reply = Array("done")
    For Each book In Application.Workbooks
        AddTo reply, Array(book.FullName, NamedText(book, TEMPLATE_NAME), book Is Application.ActiveWorkbook, Not book.Saved, book.ReadOnly)
    Next book
    OpenWorkbooks = reply
End Function

Public Function WorkbookAt(ByVal location As String) As Workbook
    Dim book As Workbook
    For Each book In Application.Workbooks
        If book.FullName = location Then Set WorkbookAt = book
    Next book
End Function

Public Sub SaveAndClose(ByVal book As Workbook)
    If Not book.Saved Then book.Save
    If Not book.Saved Then Err.Raise vbObjectError, , "The save was cancelled"
    book.Close False
End Sub

' The cell that holds the formula. It is an Object so that this compiles in an Excel without dynamic arrays.
Public Function FirstOfArray(ByVal cell As Object) As Range
    Set FirstOfArray = cell
    If cell.HasArray Then Set FirstOfArray = cell.CurrentArray.Cells(1, 1)
    On Error GoTo NoDynamicArrays
    If cell.HasSpill Then Set FirstOfArray = cell.SpillParent
NoDynamicArrays:
End Function

Public Function FormulaIn(ByVal cell As Range) As String
    If cell.HasFormula Then FormulaIn = cell.Formula
End Function

Public Function SelectedRow(ByVal columnCount As Long) As Variant
    Dim cell As Range, book As Workbook, reply As Variant
    Set cell = Application.ActiveCell
    Set book = cell.Worksheet.Parent
    reply = Array("done", book.FullName, NamedText(book, TEMPLATE_NAME), cell.Worksheet.Name, cell.Row, cell.Column)
    AddTo reply, cell.Worksheet.Cells(cell.Row, 1).Resize(1, columnCount).Value2
    SelectedRow = reply
End Function

Public Function Recalculated(ByVal cellAddress As String) As Variant
    Dim cell As Range, first As Range, wasSaved As Boolean, shown As Variant
    Set cell = Application.ActiveCell
    If Len(cellAddress) > 0 Then Set cell = cell.Worksheet.Range(cellAddress)
    Set first = FirstOfArray(cell)
    wasSaved = cell.Worksheet.Parent.Saved
    If first.HasArray Then
        first.CurrentArray.Calculate
    Else
        first.Calculate
    End If
    If wasSaved Then cell.Worksheet.Parent.Saved = True
    shown = ""
    If IsError(cell.Value2) Then shown = cell.Value2
    Recalculated = Array("done", cell.Address(False, False), FormulaIn(first), shown, cell.Row - first.Row, cell.Column - first.Column, ErrorReadBy(first))
End Function

' Excel traces a formula's references on its own sheet only.
Private Function ErrorReadBy(ByVal cell As Range) As String
    Dim withErrors As Range
    On Error GoTo NoneFound
    Set withErrors = cell.Worksheet.Cells.SpecialCells(xlCellTypeFormulas, xlErrors)
    ErrorReadBy = Application.Intersect(cell.DirectPrecedents, withErrors).Cells(1, 1).Address(False, False)
NoneFound:
End Function

Public Function Evaluated(ByVal asked As Variant) As Variant
    Dim arguments As String, i As Long
    For i = 3 To UBound(asked)
        arguments = arguments & "," & asked(i)
    Next i
    Evaluated = ThisWorkbook.Worksheets(1).Evaluate(asked(2) & "(" & Mid$(arguments, 2) & ")")
End Function

Public Function CalculatesAutomatically() As Boolean
    CalculatesAutomatically = True ' Excel has no such setting until a workbook is open.
    If Not Application.ActiveWorkbook Is Nothing Then CalculatesAutomatically = Application.Calculation <> xlCalculationManual
End Function
